"""A page with a dish on it and no server behind it. The benchmark uses it too."""

from tablegames_widgets.leader import dish
from tablegames_widgets.web import assets
from tablegames_widgets.web.templates import render

_HOST = """
window.host = new Host(document.querySelector(".tg"), ({ id }) => window.host.hear({ id }));
"""


def open_page(page):
    page.set_content(
        '<!doctype html><html lang="en"><title>Dish</title>'
        '<meta name="viewport" content="width=device-width">'
        f'<body class="tg-page">{render("web/frame.html")}'
    )
    page.add_style_tag(content=assets.stylesheet())
    page.add_script_tag(content=assets.script("plain") + _HOST, type="module")
    page.wait_for_function("window.host")


def show(page, film, beside="", **options):
    """Draw the page, or redraw it as a server would."""
    html = f'<div class="game-leader sheet">{dish.player(film, **options)}{beside}</div>'
    page.evaluate("html => host.show(html)", html)
