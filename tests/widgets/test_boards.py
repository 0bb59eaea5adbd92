import pytest

from tablegames.engine import Refusal
from tablegames_widgets.server import notebooks
from tablegames_widgets.web import Screen, templates, wording
from tablegames_widgets.web.visit import Visit


class Counter(Screen):
    count = 0

    def render(self):
        return f"<p>{self.count}</p>"

    def do_add(self, by: int, twice: bool = False):
        if by == 13:
            raise Refusal("Not 13.", "Z1")
        self.count += by * (1 + twice)

    def do_break(self):
        raise KeyError("a secret")


@pytest.mark.parametrize(
    ("action", "fields", "refusal"),
    [
        ("add", {"by": 13}, "Not 13. (rule Z1)"),
        ("add", {"by": "lots"}, "The by cannot be used: a whole number is needed."),
        ("add", {}, "The by is missing."),
        ("render", {}, "That cannot be done from this page."),
        ("break", {}, "Something went wrong in tablegames. Your game so far is safe."),
    ],
)
def test_a_visit_answers_every_action(action, fields, refusal):
    pages = []
    visit = Visit(Counter(), pages.append)
    assert visit.receive({"id": 1, "action": "add", "fields": {"by": "2"}})["id"] == 1
    assert visit.receive({"id": 2, "action": action, "fields": fields})["refusal"] == refusal
    assert pages == ["<p>2</p>"]


def test_school_wording_changes_our_words_but_not_ids_or_a_pupils_words():
    html = '<a value="possession" title="Try possession">Possession: <bdi>my possession</bdi></a>'
    assert wording.worded_html(html, "ward") == html
    wording.use_school_wording(True)
    word = wording.worded("possession", "ward")
    assert word != "possession"
    assert wording.worded_html(html, "ward") == (
        f'<a value="possession" title="Try {word}">{word.capitalize()}: '
        "<bdi>my possession</bdi></a>"
    )


@pytest.mark.parametrize("text", ["<img src=x>", "[a](b)", "# a", "1. *a* `b`", "- a | b &amp;"])
def test_a_pupils_words_stay_text_in_markdown(text):
    from markdown_it import MarkdownIt

    (_, line, _) = MarkdownIt().parse(templates.markdown_text(text))
    assert [(part.type, part.content) for part in line.children] == [("text", text)]


def test_copied_notebooks_are_updated_unless_they_were_edited(tmp_path, monkeypatch):
    originals, copies = tmp_path / "originals", tmp_path / "copies"
    originals.mkdir()
    monkeypatch.setattr(notebooks, "originals", lambda: originals)
    for version in ("old", "new"):
        for name in ("a.ipynb", "b.ipynb"):
            (originals / name).write_text(version)
        notebooks.copy_to(copies)
        if version == "old":
            (copies / "b.ipynb").write_text("mine")
    assert [(copies / name).read_text() for name in ("a.ipynb", "b.ipynb")] == ["new", "mine"]
