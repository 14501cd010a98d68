import shutil

import pytest

from tests.web.serving import FIGHT, new_table, serving

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 375, "height": 740}


@pytest.fixture
def url(referee):
    with serving(referee) as address:
        yield address


@pytest.fixture
def gm(url):
    return new_table(url, "darkmoon", *FIGHT)


@pytest.fixture(scope="module")
def browser_for():
    """A Chromium process for each number asked for."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Browser tests: Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = {}

        def browser(number):
            if number not in launched:
                flags = ["--disable-gpu", "--disable-quic"]
                launched[number] = playwright.chromium.launch(executable_path=chromium, args=flags)
            return launched[number]

        yield browser


@pytest.fixture
def visit(browser_for):
    """Opens a link, each time in another browser. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def open_page(link, *, phone=False, dark=False, before=None):
        context = browser_for(len(contexts) % 3).new_context(
            viewport=PHONE if phone else DESKTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        if before:
            before(page)
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
