from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.driving import lay_table
from tests.lessons.sample import teach


def test_a_panel_that_missed_a_move_catches_up_by_itself(server, visit):
    table, dropped = lay_table("ward"), []

    def lose_one_page(socket):
        def pass_on(message):
            if table.match.position and "data-at" in str(message) and not dropped:
                dropped.append(message)
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    panel = visit("about:blank")
    panel.route_web_socket("**/api/kernels/**", lose_one_page)
    panel.goto(server.page_url("ward", table=table.id))
    expect(panel.locator(".panel")).to_have_attribute("data-at", "0.0")
    table.play("s1", table.match.bot_move("s1", "random"), table.at)
    expect(panel.locator(".panel")).to_have_attribute("data-at", "0.1")
    assert dropped


def test_a_grid_that_missed_an_edit_catches_up_and_keeps_rows_that_move(server, visit):
    classroom, dropped = site.classrooms().start("9B"), []
    pupils = classroom.enrol(f"Pupil {number:02}" for number in range(60))
    taught = teach(classroom)

    def lose_one_edit(socket):
        def pass_on(message):
            if "987" in str(message) and "is-wrong here" in str(message) and not dropped:
                dropped.append(message)
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    page = visit("about:blank")
    page.route_web_socket("**/api/kernels/**", lose_one_edit)
    page.goto(server.page_url("class", id=classroom.id))
    expect(page.locator("#grid tbody tr")).to_have_count(60)
    page.evaluate("document.querySelector('.tg').tablegames.ask('ping')")

    # Two more at the top push a row from the first block into the second.
    classroom.enrol(["Ada", "Ben"])
    names = ["Ada", "Ben", *(pupil.name for pupil in pupils)]
    expect(page.locator("#grid tbody bdi")).to_have_text(names)

    with classroom.store.transaction():
        taught.hold("rolls")
        taught.sitting([pupils[0].id]).render()
        taught.slot([pupils[0].id], "rolls").send("987")
    expect(page.locator(f"#row-{pupils[0].id} td.here")).to_have_attribute(
        "title", "not right yet: 987 sevens"
    )
    assert "Pupil 59" not in str(dropped[0])
