"""Play Ward from a phone's page, and use the lab, in real Firefox and real WebKit.

python -m tests.browser.other_browsers firefox|webkit PICTURES
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tablegames_widgets import site
from tests.browser.driving import lay_table
from tests.browser.harness import Server
from tests.browser.test_ward import MOVES

PATIENCE_S = 90
CERTAIN = "black + blue -> destroy blue\n"


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH."
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program(os.environ.get("FIREFOX", "firefox-esr"))
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Window:
    def __init__(self, driver, pictures):
        self.driver = driver
        self.pictures = pictures

    def open(self, url, width, height):
        self.driver.set_window_size(width, height)
        self.driver.get(url)

    def until(self, condition, what):
        stale = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.1, stale)
        return wait.until(lambda _: condition(), f"Waited in vain for {what}.")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        def shown():
            found = (each for each in self.all(selector) if each.is_displayed())
            return next((each for each in found if text in each.text), None)

        return self.until(shown, f"{selector} {text}")

    def click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def picture(self, name):
        self.driver.save_screenshot(self.pictures / f"{self.driver.name}-{name}.png")


def play_ward(window, server):
    """The phone makes every move of its seat, and the script those of the others."""
    table = lay_table("ward", ["Ada", "Ben", "Cy", "Di"], short_scenes=True)
    classroom = site.classrooms().around(table)
    window.open(server.url("join"), 400, 840)
    window.find(".join-code").send_keys(classroom.register.code, Keys.ENTER)
    window.click(window.find(".names button", "Ben"))
    window.find(".phone[data-at]")
    table.refresh()
    clicks = 0
    while not table.match.over:
        at = table.at
        window.find(f'.phone[data-at="{at}"]')
        if "s2" in table.match.waiting.seats:
            for field in window.all("#controls [required]"):
                field.send_keys("Beans")
            window.picture("phone")
            moves = [move for move in window.all(MOVES) if move.is_displayed()]
            window.click(moves[clicks % len(moves)])
            window.until(lambda at=at: table.refresh() or table.at != at, "the move")
            clicks += 1
        else:
            seat = table.match.waiting.seats[0]
            table.play(seat, table.match.bot_move(seat, next(iter(table.game.bots))), at)
    window.find(".ward-ending")
    window.picture("phone-at-the-end")
    window.open(server.url(f"tablegames/watch/{table.id}"), 1024, 850)
    window.find(".ward-now", "Case closed")
    window.picture("projector")
    print(f"Ward: played to its end, with {clicks} moves from the phone.")


def use_the_lab(window, server):
    window.open(server.page_url("lab"), 1024, 850)
    window.click(window.find(".living button", "Step"))
    window.find("tg-dish", "Meeting 1 of 500")
    window.picture("dish")
    window.click(window.find(".living button", "Run it 1,000 times"))
    window.find(".lab-headline", "The antibodies nearly always win")
    window.until(lambda: len(window.all(".js-plotly-plot")) == 3, "three charts")
    window.picture("lab")
    slider = window.find("[name=stimulation]")
    slider.send_keys(Keys.ARROW_RIGHT * 3)
    window.find(".lab-headline", "The virus nearly always wins")
    slider.send_keys(Keys.ARROW_LEFT * 3)
    window.find(".lab-headline", "The antibodies nearly always win")
    window.click(window.find(".living button", "Text"))
    rules = window.find(".living textarea[aria-label='The rules as text']")
    # The drivers cannot clear a box whose middle is scrolled out of sight.
    window.driver.execute_script("arguments[0].focus(); arguments[0].select()", rules)
    ActionChains(window.driver).send_keys(CERTAIN).perform()
    window.find(".lab-headline", "The virus nearly always wins")
    window.picture("lab-edited")
    print("The lab: the dish stepped, and a slider and a rule each changed the result.")


def main():
    browsers = {"firefox": firefox, "webkit": webkit}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("browser", choices=browsers)
    parser.add_argument("pictures", type=Path, help="a folder for screenshots")
    arguments = parser.parse_args()
    arguments.pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data_dir, browsers[arguments.browser]() as driver:
        print(driver.name, driver.capabilities["browserVersion"])
        os.environ["TABLEGAMES_DATA_DIR"] = data_dir
        server, window = Server(data_dir), Window(driver, arguments.pictures)
        try:
            play_ward(window, server)
            use_the_lab(window, server)
        except Exception:
            window.picture("failure")
            raise
        finally:
            server.stop()


if __name__ == "__main__":
    main()
