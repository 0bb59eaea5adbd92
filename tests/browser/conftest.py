"""Every page here runs under a `base_url`, and fails its test on a script error or on any
request to another origin."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, chromium

PROJECTOR = (1024, 768)
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), base_url="/user/teacher/")
    yield server
    server.stop()


@pytest.fixture
def server(shared_server, monkeypatch):
    """The test shares its store, so `site.tables()` can lay a table for the browser to find."""
    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(shared_server.data_dir))
    return shared_server


@pytest.fixture
def own_server(data_dir):
    """One that a test may stop."""
    server = Server(data_dir)
    yield server
    server.stop()


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a page on a new device; `beside=page` opens it in that page's browser."""
    contexts, faults = [], []

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def visit(url, size=PROJECTOR, beside=None, **options):
        if beside is None:
            context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
            context.set_default_timeout(PATIENCE_MS)
            context.on("request", watch)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            contexts.append(context)
        page = (beside.context if beside else contexts[-1]).new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # As a closing tab does, this ends its kernel.
        context.close()
    assert not faults
