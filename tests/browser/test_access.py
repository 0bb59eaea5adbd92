"""The check that every page passes can fail."""

import re

from tests.browser.access import faults

PAGE = """<html lang="en"><title>Inks</title>
<style>#pale, #late { color: #ddd } #murky { background: #111 }
[data-theme=dark] #night { color: #ddd }</style>
<p id="sound">Text</p><p id="pale">Text</p><div id="murky"><p id="within">Text</p></div>
<div><p id="plain">Text</p></div><p id="night">Text</p><button id="nameless"></button>"""


def found(page):
    return {re.match(r'(.*?): <\w+ id="(\w+)"', fault).expand(r"\1 \2") for fault in faults(page)}


def test_faults_are_found_beside_like_text_that_passes_and_are_found_again(visit):
    page = visit("about:blank")
    page.set_content(PAGE)
    light = {"color-contrast pale", "color-contrast within"}
    dark = {f"dark {fault}" for fault in (*light, "color-contrast night")}
    assert found(page) == light | dark | {"button-name nameless"}
    page.locator("#sound").evaluate("text => text.id = 'late'")
    assert found(page) >= light | dark | {"color-contrast late"}
