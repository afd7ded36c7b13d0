"""A real Chromium for the browser tests."""

import pytest

from support import program

# Keep the browser from calling home: the tests need nothing but this machine.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PROJECTOR = {"width": 1280, "height": 720}


@pytest.fixture(scope="session")
def browser():
    executable = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Return a function that opens a page, given options such as color_scheme or has_touch."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": PROJECTOR, **options}))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
