"""Real Chromium. Its tests are skipped where there is none, but never in CI."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.looking import LAPTOP, chromium, launch
from tests.device.web.serving import PATIENCE


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other tests need back
def browser():
    if chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def tab(browser):
    """Tests take turns in one tab, as a new one costs more than most of them do."""
    return browser.new_page()


@pytest.fixture
def visit(tab):
    """`visit(url)` opens the page. A script error or a breach of the security policy fails the test."""
    faults = []

    def crashed(error):
        faults.append(str(error))

    def logged(message):
        lost_link = message.text.startswith(("WebSocket connection", "Failed to load resource"))
        if message.type == "error" and (not lost_link or "status of 404" in message.text):
            faults.append(message.text)

    def open_page(url, size=LAPTOP, motion="reduce"):
        tab.set_viewport_size(size)
        tab.emulate_media(reduced_motion=motion)
        tab.goto(url)
        tab.locator(".screen, #setup section").first.wait_for()
        return tab

    tab.on("pageerror", crashed)
    tab.on("console", logged)
    yield open_page
    tab.goto("about:blank")
    tab.remove_listener("pageerror", crashed)
    tab.remove_listener("console", logged)
    assert not faults
