from playwright.sync_api import expect

from tests.browser.driving import lay_table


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
