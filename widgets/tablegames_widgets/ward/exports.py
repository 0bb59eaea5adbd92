"""A case to take away: as a story or as a play, in Markdown or as a page to print."""

from ..boards import Scene
from ..web import Download, printable, render
from .story import Form, Telling

CREDIT = "Diagnostic Ward is a storygame by James Mullen."


def as_markdown(scene: Scene) -> Download:
    return _markdown(scene, "story")


def as_page(scene: Scene) -> Download:
    return _page(scene, "story")


def script_as_markdown(scene: Scene) -> Download:
    return _markdown(scene, "script")


def script_as_page(scene: Scene) -> Download:
    return _page(scene, "script")


def _markdown(scene: Scene, form: Form) -> Download:
    told = Telling(scene.view, scene.names).markdown(form).rstrip()
    text = f"{told}\n\n---\n\n{_colophon(scene)}\n"
    return Download(f"diagnostic-ward-{form}.md", text.encode())


def _page(scene: Scene, form: Form) -> Download:
    telling = Telling(scene.view, scene.names)
    body = render("ward/story/page.html", told=telling.html(form), colophon=_colophon(scene))
    return Download(f"diagnostic-ward-{form}.html", printable(telling.title, body))


def _colophon(scene: Scene) -> str:
    changes = "; ".join(f"{rule.title.lower()} {value}" for _, rule, value in scene.house.changes)
    return f"{CREDIT} House rules: {changes}." if changes else CREDIT
