"""Plain HTTP routes. All but notebooks, loading, lessons and Help are open, and name nobody."""

import secrets
from pathlib import Path

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from markupsafe import Markup
from tornado import web

from tablegames.engine import Refusal
from tablegames.games import GAMES

from .. import site
from ..help import FOLDER as MANUAL
from ..help import PAGES, help_page
from ..house import House
from ..house.rules_page import rules_text
from ..lessons import printouts
from ..web import art, assets, render, wording
from ..web.articles import article, title_of
from . import notebooks
from .reaper import Reaper

DEVICE_COOKIE = "tablegames-device"
DAY = 24 * 60 * 60


class NotebookHandler(JupyterHandler):
    """Sends the teacher to one of our notebooks: to open it in Voila, or edit it in JupyterLab."""

    @web.authenticated
    def get(self, how: str = "open", name: str = "home") -> None:
        path = notebooks.place(Path(self.settings["server_root_dir"]).expanduser(), name)
        if path is None:
            raise web.HTTPError(404)
        try:
            site.store()
        except Refusal as refusal:  # Voila would show only that a cell had failed.
            reason = render("web/gone.html", reason=str(refusal), home=True)
            body = Markup('<div class="tg">{}</div>').format(reason)
            self.write(render("web/page.html", title="tablegames", entry="plain", body=body))
            return
        # The token has become a cookie by now, and must not stay in a projected address bar.
        query = "&".join(
            part for part in self.request.query.split("&") if not part.startswith("token=")
        )
        address = url_path_join(
            self.base_url, "voila/render" if how == "open" else "lab/tree", path
        )
        self.redirect(f"{address}?{query}" if query else address)


class LoadingHandler(JupyterHandler):
    """A Voila page says that it is still on its way, and learns whether its kernel has waited."""

    def initialize(self, reaper: Reaper) -> None:
        self.reaper = reaper

    @web.authenticated
    def get(self, kernel_id: str) -> None:
        self.reaper.wait_for(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.set_status(204 if kernel_id in self.kernel_manager else 410)


class NotesHandler(JupyterHandler):
    """The list of lessons was released at this address."""

    @web.authenticated
    def get(self) -> None:
        self.redirect(site.page_url("lessons"))


class PaperHandler(JupyterHandler):
    """A lesson's worksheet, or the teacher's notes, which hold answers."""

    @web.authenticated
    def get(self, kind: str, name: str) -> None:
        try:
            paper = printouts.notes(name) if kind == "notes" else printouts.worksheet(name)
        except Refusal:
            raise web.HTTPError(404) from None
        page = render("web/page.html", title=paper.title, entry="plain", body=paper.body)
        self.set_header("Cache-Control", "no-store")
        self.write(wording.worded_html(page, paper.game))


class HelpHandler(JupyterHandler):
    """A page of the manual. Like its pictures, it can give a lesson's answers away."""

    @web.authenticated
    def get(self, name: str = "") -> None:
        if not name:
            self.redirect(site.url(f"help/{PAGES[0]}"))
            return
        if name not in PAGES:
            raise web.HTTPError(404)
        page = help_page(name)
        self.write(render("web/page.html", title=page.title, entry="plain", body=page.render()))


class HelpPictureHandler(JupyterHandler):
    """Jupyter's own handler for files refuses a request that has no `Referer`."""

    @web.authenticated
    def get(self, name: str) -> None:
        if not (picture := MANUAL / name).is_file():
            raise web.HTTPError(404)
        self.set_header("Content-Type", "image/png")
        self.write(picture.read_bytes())


class OpenHandler(web.RequestHandler):
    """Not a `JupyterHandler`: it never reads or sets the teacher's login."""

    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def write_page(self, title: str, entry: str, body: Markup, game: str = "") -> None:
        self.set_header("Cache-Control", "no-store")
        page = render("web/page.html", title=title, entry=entry, body=body)
        self.write(wording.worded_html(page, game))


class AssetHandler(OpenHandler):
    @allow_unauthenticated
    def get(self, name: str) -> None:
        kind = "css" if name.endswith(".css") else "javascript"
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        versioned = self.get_argument("v", None)
        self.set_header("Cache-Control", f"max-age={365 * DAY}" if versioned else "no-cache")
        self.write(assets.asset(name))


class PictureHandler(OpenHandler):
    """A card's picture. Its address is its digest, which only those shown the card can know."""

    @allow_unauthenticated
    def get(self, picture_id: str) -> None:
        picture = site.library().picture(picture_id)
        if picture is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", "image/webp")
        self.set_header("Cache-Control", f"private, max-age={365 * DAY}, immutable")
        self.write(picture)


class ArtHandler(OpenHandler):
    @allow_unauthenticated
    def get(self, folder: str, name: str) -> None:
        drawing = art.drawing(folder, name)
        if drawing is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", "image/svg+xml")
        self.set_header("Cache-Control", f"max-age={DAY}")
        self.write(drawing)


class RulesHandler(OpenHandler):
    """A game's rules or, with `-cards` after its name, its guide to making cards.

    House rules are in the address, as `?cures_at=5`, so the page needs no login and names no table.
    """

    @allow_unauthenticated
    def get(self, game: str, cards: str | None) -> None:
        if not (assets.PACKAGE / game / ("guide.md" if cards else "rules.md")).is_file():
            raise web.HTTPError(404)
        rules, notice = GAMES[game], ""
        # An address picks up other things on its way, such as a login's token.
        asked = rules.house_rules.keys() & self.request.query_arguments
        try:
            house = House.of(rules, rules.read_rules({n: self.get_argument(n) for n in asked}))
        except Refusal as refusal:
            house, notice = House.of(rules), f"{refusal} These are the designer’s rules."
        markdown = rules_text(game, house, cards=bool(cards))
        page = render("pages/rules.html", text=article(markdown), house=house, notice=notice)
        self.write_page(title_of(markdown), "plain", page, game)


class SocketPageHandler(OpenHandler):
    """An empty frame, which its socket fills."""

    def initialize(self, title: str) -> None:
        self.title = title

    @allow_unauthenticated
    def get(self) -> None:
        self.write_page(self.title, "socket", render("web/frame.html"))


class JoinHandler(SocketPageHandler):
    @allow_unauthenticated
    def get(self) -> None:
        self.set_cookie(
            DEVICE_COOKIE,
            self.get_cookie(DEVICE_COOKIE) or secrets.token_urlsafe(24),
            path=f"{site.base_url()}join",
            expires_days=30,
            httponly=True,
            samesite="Lax",
        )
        super().get()


class PlotlyHandler(web.StaticFileHandler):
    """The plotly package's own script, for the pages that have a chart."""

    @allow_unauthenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        await super().get(path, include_body)

    @allow_unauthenticated
    async def head(self, path: str) -> None:
        await super().get(path, include_body=False)

    def get_cache_time(self, path: str, modified: object, mime_type: str) -> int:
        return DAY
