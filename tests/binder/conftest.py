from tests.browser.conftest import browser, visit  # noqa: F401
