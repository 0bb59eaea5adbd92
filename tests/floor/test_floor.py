"""Nothing that we serve needs more than Safari 15.4, Chrome 105 or Firefox 121, by MDN's data."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import plotly
import pytest

HERE = Path(__file__).parent
WIDGETS = HERE.parents[1] / "widgets"
ALLOWED = tomllib.loads((HERE / "allowed.toml").read_text("utf-8"))["allowed"]

FAULTS = {
    "any.js": ("AbortSignal.any([a, b]);", "api.AbortSignal.any_static"),
    "method.js": ("names.toSorted();", "javascript.builtins.Array.toSorted"),
    "lookbehind.js": ("/(?<=a)b/;", "javascript.regular_expressions.lookbehind_assertion"),
    "block.js": ("class A { static {} }", "javascript.classes.static.initialization_blocks"),
    "flag.js": ("/a/v;", "unreadable"),
    "menu.html": ("<div {{ act('x') }} popover>", "html.global_attributes.popover"),
    "style.html": ('<p style="top: {{ n }}cqw">', "css.types.length.container_query_length_units"),
    "open.css": ("a:popover-open { top: 0 }", "css.selectors.popover-open"),
    "tint.css": ("a { --b: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"),
    "late.css": ("a { color: red; color: oklch(1 0 var(--b)) }", "css.types.color.oklch"),
    "nested.css": ("a { & b { top: 0 } }", "css.selectors.nesting"),
    "range.css": ("@media (width > 1px) { a { top: 0 } }", "css.at-rules.media.range_syntax"),
    "print.css": ("a { print-color-adjust: exact }", "css.properties.print-color-adjust"),
}
SOUND = {
    "pair.css": "a { height: 100vh; height: 100dvh }",
    "prefix.css": "a:has(b) { -webkit-print-color-adjust: exact; print-color-adjust: exact }",
    "sound.js": "class A { #b = c?.at(-1) ?? CSS.escape(d); }",
}


def lacked(files):
    """Each feature that a supported browser lacks, with each file that uses it."""
    found = subprocess.check_output(["node", HERE / "check.js", *files], encoding="utf-8")
    return {(name, Path(file)) for name, files in json.loads(found).items() for file in files}


def covers(name, feature):
    return f"{feature}.".startswith(f"{name}.")


def is_allowed(feature, file):
    return any(
        any(covers(name, feature) for name in entry["features"])
        and any(map(file.match, entry.get("only", ["*"])))
        for entry in ALLOWED
    )


@pytest.fixture(scope="module")
def ours():
    kinds = ("*.css", "*.js", "*.html", "*.html.j2")
    return lacked(file for kind in kinds for file in WIDGETS.rglob(kind))


def test_our_styles_templates_and_scripts_keep_to_the_floor(ours):
    assert not [f"{feature} in {file}" for feature, file in ours if not is_allowed(feature, file)]


def test_nothing_is_allowed_that_is_no_longer_used(ours):
    names = [name for entry in ALLOWED for name in entry["features"]]
    assert not [name for name in names if not any(covers(name, feature) for feature, _ in ours)]


def test_anywidget_lacks_only_what_we_supply_and_plotly_parses(ours):
    anywidget = list(Path(sys.prefix, "share/jupyter/labextensions/anywidget").rglob("*.js"))
    assert anywidget
    chart_script = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
    theirs = lacked([*anywidget, chart_script])
    supplied = {feature for feature, file in ours if file.name == "shims.js"}
    asked_for_first = {"api.Navigator.scheduling", "api.Scheduler"}
    assert {feature for feature, file in theirs if file in anywidget} <= supplied | asked_for_first
    # plotly asks before it calls anything new, and its own methods share names with new ones.
    calls = ("api.", "javascript.builtins.")
    assert not [feature for feature, _ in theirs if not feature.startswith(calls)]


def test_the_check_finds_each_kind_of_fault_and_passes_what_is_sound(tmp_path):
    for name, source in (SOUND | {name: fault[0] for name, fault in FAULTS.items()}).items():
        (tmp_path / name).write_text(source, "utf-8")
    found = {(file.name, feature.split(":")[0]) for feature, file in lacked(tmp_path.iterdir())}
    assert found >= {(name, feature) for name, (_, feature) in FAULTS.items()}
    assert not {name for name, _ in found} & SOUND.keys()
