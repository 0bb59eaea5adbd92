"""What the shared script does for every control: double clicks, menus and refused values."""

from playwright.sync_api import expect

from tests.browser.driving import button, lay_table, open_menu, play_moves


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, control):
    """As on an iPad, where each is a first click. The second waits for nothing."""
    x, y = middle(control)
    page.evaluate(
        """async ([clientX, clientY]) => {
          const how = { bubbles: true, cancelable: true, clientX, clientY, pointerType: "touch" };
          const tap = () => {
            const target = document.elementFromPoint(clientX, clientY);
            target.dispatchEvent(new PointerEvent("pointerup", how));
            target.dispatchEvent(new MouseEvent("click", { ...how, detail: 1 }));
          };
          tap();
          tap();
        }""",
        [x, y],
    )


def answered(page):
    page.evaluate("document.querySelector('.tg').tablegames.ask('ping')")


def lose_a_press_and_make_it_again(page):
    page.evaluate(
        """() => {
          const host = document.querySelector(".tg").tablegames;
          const { post } = host;
          host.post = (sent) => (sent.action === "pause" ? (host.post = post) : post(sent));
        }"""
    )
    button(page, "Safety pause").press("Enter")
    expect(page.locator(".tg-refusal")).to_contain_text("The connection dropped")
    button(page, "Safety pause").press("Enter")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


def test_a_control_works_once_a_menu_forgets_and_a_lost_press_says_so(server, visit):
    table = lay_table("ward")
    page = visit(server.page_url("ward", table=table.id))
    play_moves(page, 2)

    # The second half of each comes after the page has been redrawn under it.
    page.mouse.click(*middle(button(page, "Undo")))
    expect(button(page, "Redo")).to_be_enabled()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.mouse.click(*middle(button(page, "Safety pause")))
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    answered(page)
    table.refresh()
    assert table.conditions.paused
    assert sum(not entry.automatic for entry in table.match.log[: table.match.position]) == 1

    tap_twice(page, page.locator("#seats-menu > summary"))
    name = page.get_by_label("Name of player 1")
    name.fill("Abandoned")
    page.keyboard.press("Escape")
    expect(name).to_have_value("Ada")
    open_menu(page, "Players")
    expect(name).to_have_value("Ada")

    page.keyboard.press("Escape")
    button(page, "Carry on").click()
    expect(page.get_by_role("heading", name="Paused")).to_have_count(0)
    lose_a_press_and_make_it_again(page)
