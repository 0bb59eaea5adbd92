"""The one Jinja environment, and what every template may call."""

import json
import re
from collections.abc import Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import jinja2
from markupsafe import Markup, escape

from tablegames.simulation.shares import interval, per_cent

from .. import site
from ..hosting import hosting
from . import art, assets, wording
from .lean_jinja import BYTECODE_FILES, LeanEnvironment, LeanTemplate


def render(template: str, /, **context: object) -> Markup:
    """Render a template, named by its path in this package: `ward/table.html`."""
    return template_named(template).draw(context)


@cache
def template_named(name: str) -> LeanTemplate:
    return cast(LeanTemplate, _environment.get_template(name))


@lru_cache(maxsize=2048, typed=True)
def steady(template: str, /, **context: Hashable) -> Markup:
    """A part that seldom changes, drawn once for each context. It must depend on nothing else."""
    return render(template, **context)


def printable(title: str, body: Markup) -> bytes:
    """A page that stands alone, to print or to keep."""
    page = render("web/printable.html", title=title, body=body, style=assets.stylesheet())
    return art.carried(wording.worded_html(page)).encode()


def act(action: str, /, **fields: object) -> Markup:
    """Attributes that make a button or a form call its screen's `do_<action>`."""
    return _attributes(action, json.dumps(fields))


@lru_cache(maxsize=2048)
def _attributes(action: str, fields: str) -> Markup:
    return Markup(f'data-action="{escape(action)}" data-fields="{escape(fields)}"')


def play(move: str, /, **fields: object) -> Markup:
    """Attributes that make a button or a form play a move. A form adds its own fields."""
    return act("play", type=move, **fields)


@lru_cache(maxsize=2048, typed=True)
def own(text: str) -> Markup:
    """Somebody's own words: never reworded, and unable to turn the line around them backwards."""
    return Markup(f"<bdi>{escape(text)}</bdi>")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def markdown_text(text: str) -> str:
    """Somebody's own words, made inert for a Markdown file."""
    return re.sub(r"([\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?= ))", r"\\\1", " ".join(text.split()))


_environment = LeanEnvironment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
    autoescape=cache(jinja2.select_autoescape(["html", "svg"])),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
    # Each Voila page is a new process, which would otherwise compile every template again.
    bytecode_cache=jinja2.FileSystemBytecodeCache(pattern=BYTECODE_FILES),
)
_environment.globals.update(
    act=act,
    play=play,
    steady=steady,
    hosting=hosting,
    url=site.url,
    page_url=site.page_url,
    asset_url=assets.url,
    school_wording=wording.school_wording,
)
_environment.filters.update(
    per_cent=per_cent,
    interval=interval,
    own=own,
    plural=plural,
    markdown_text=markdown_text,
    worded=wording.worded_in_template,
)
