"""Making a card with mouse and touch, and printing it, in Chromium."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tablegames.dubious import KIND, Ability, DubiousCard
from tablegames_widgets import site
from tablegames_widgets.cards.workshop import Workshop
from tests.browser.access import faults
from tests.browser.driving import button, eventually, open_menu


def scribble(page, height):
    page.locator("canvas").scroll_into_view_if_needed()
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + box["height"] * height)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 10, box["y"] + box["height"] * height, steps=3)
    page.mouse.up()


def kept(title):
    eventually(lambda: site.library().search(words=title).total)
    return site.library().search(words=title).holdings[0]


def test_a_card_is_drawn_survives_a_refresh_and_prints_at_three_by_five(server, visit):
    page = visit(server.page_url("cards", kind="dubious"))
    preview = page.locator(".maker .card-face")
    page.get_by_label("Title").fill("<i>Magpie</i>")
    button(page, "+ Add a block").click()
    page.get_by_label("Block 1: What it does").select_option("steal_vp")
    expect(preview).to_contain_text("When you play this: steal 1 VP from an opponent.")
    button(page, "Red").click()
    button(page, "Thick").click()
    scribble(page, 0.25)
    expect(preview.locator("img")).to_be_visible()

    page.reload()
    expect(preview).to_contain_text("<i>Magpie</i>", timeout=30_000)
    button(page, "Huge").click()
    scribble(page, 0.5)
    button(page, "Undo").click()
    scribble(page, 0.75)
    page.get_by_label("Mana cost").fill("99")
    button(page, "Save card").click()
    expect(page.locator(".tg-refusal")).to_contain_text("the most allowed is 20")
    assert not faults(page)
    page.get_by_label("Mana cost").fill("3")
    button(page, "Save card").click()

    card = kept("Magpie").card
    assert (card.cost, card.abilities) == (3, (Ability(effect="steal_vp", target="opponent"),))
    picture = Image.open(io.BytesIO(site.library().picture(card.picture))).convert("RGB")
    assert picture.getpixel((300, 100)) == pytest.approx((217, 45, 32), abs=25)
    assert picture.getpixel((300, 200)) == pytest.approx((255, 255, 255), abs=25)
    assert picture.getpixel((300, 300)) == pytest.approx((29, 36, 51), abs=25)

    expect(page.locator(".exhibit")).to_be_visible()
    assert not faults(page)
    button(page, "Veto").click()
    button(page, "Back to the gallery").click()
    page.get_by_label("Search the cards").fill("steal")
    expect(page.locator(".card-opener", has_text="Money Tree")).to_have_count(0)
    open_menu(page, "Import and export")
    assert not faults(page)
    open_menu(page, "Import and export")
    button(page, "Magpie").click()
    expect(page.locator(".exhibit")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Print").click()
    page.goto("about:blank")
    page.set_content(download.value.path().read_text())
    page.emulate_media(media="print")
    front, back = (page.locator(side).bounding_box() for side in (".card-face", ".card-back"))
    assert (front["width"], front["height"]) == (back["width"], back["height"]) == (3 * 96, 5 * 96)
    assert front["x"] + back["x"] + 3 * 96 == pytest.approx(page.viewport_size["width"], abs=1)
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 600
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2


def test_a_pupil_draws_by_touch_and_uploads_a_photograph(server, visit):
    classroom = site.classrooms().start("Year 9")
    classroom.change(activity="cards")
    code = classroom.register.code
    phone = visit(server.url(f"join?code={code}"), size=(360, 740), has_touch=True)
    phone.get_by_role("textbox", name="Your name").fill("Ada")
    button(phone, "Join").click()
    phone.get_by_label("Title").fill("Blizzard")
    phone.locator("canvas").tap()
    picture = phone.locator(".maker .card-face img")
    expect(picture).to_have_attribute("src", re.compile("^data:image/png"))
    # Until the stroke is answered, which would clear the refusal below.
    expect(phone.locator("tg-pad input[type=hidden]")).to_be_disabled()

    def upload(name, data):
        file = {"name": name, "mimeType": "image/png", "buffer": data}
        phone.get_by_label("Upload a picture").set_input_files(file)

    upload("essay.png", b"Not a picture")
    expect(phone.locator(".tg-refusal")).to_contain_text("essay.png is not a picture")
    noise = io.BytesIO()
    Image.frombytes("RGB", (600, 400), random.Random(1).randbytes(720_000)).save(noise, "PNG")
    upload("snow.png", noise.getvalue())
    expect(picture).to_have_attribute("src", re.compile("^data:image/jpeg"))
    button(phone, "Save card").click()
    expect(button(phone, "Make another")).to_be_visible()
    assert not faults(phone)
    assert site.library().picture(kept("Blizzard").card.picture)


def test_a_class_tests_its_cards_votes_on_them_and_plays_them(server, visit):
    classroom = site.classrooms().start("Year 9")
    classroom.change(activity="cards", showing="activity")
    song = DubiousCard("new", "Song", text="Sing.")
    Workshop(classroom).add(classroom.enrol(["Ben"])[0].id, KIND, song)
    teacher = visit(server.page_url("class", id=classroom.id))
    phone = visit(server.url(f"join?code={classroom.register.code}"), size=(360, 740))
    phone.get_by_role("textbox", name="Your name").fill("Ada")
    button(phone, "Join").click()
    phone.get_by_label("Title").fill("Dance")
    phone.get_by_label("In your own words").fill("Dance.")
    button(phone, "Save and test with bots").click()
    expect(phone.locator(".bench")).to_contain_text("bots cannot read")

    button(teacher, "Show Song").click()
    teacher.get_by_role("switch", name="Project the votes").click()
    button(teacher, "Comment Dance").click()
    expect(teacher.get_by_label("Comment to Ada")).to_be_focused()
    assert not faults(teacher)
    teacher.keyboard.type("For how long?")
    button(teacher, "Send the comment").click()
    expect(phone.locator("#teachers-comment")).to_contain_text("For how long?")
    button(phone, "Gallery (1)").click()
    button(phone, "Too weak").click()
    projector = visit(server.url(f"tablegames/class/{classroom.id}"))
    expect(projector.locator(".card-votes dd").first).to_have_text("1")
    assert not faults(phone)
    assert not faults(projector)

    teacher.once("dialog", lambda dialog: dialog.accept())  # Ben is away.
    button(teacher, "Play their cards ›").dblclick()
    expect(phone.locator(".dub-seat")).to_contain_text("Dance")
