"""Real Chromium. Its tests are skipped where there is none, but never in CI."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.looking import LAPTOP
from tests.device.web.serving import PATIENCE

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other tests need back
def browser():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a page. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def note(message):
        lost_link = message.text.startswith(("WebSocket connection", "Failed to load resource"))
        if message.type == "error" and (not lost_link or "404" in message.text):
            faults.append(message.text)

    def open_page(url, size=LAPTOP, motion="reduce", **options):
        contexts.append(browser.new_context(viewport=size, reduced_motion=motion, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.goto(url)
        page.locator(".screen, #setup section").first.wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
