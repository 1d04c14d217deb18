"""Checks on how a page looks: accessibility by axe-core, and that it fits its window."""

import os
import shutil
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

TV = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 950}  # what is left under a browser's own bars
SMALL_PHONE = {"width": 375, "height": 630}
PHONE = {"width": 390, "height": 844}

_AXE = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""

# Words that leave the stage, or the card that they are written on. A menu may scroll.
SPILT = """() => [...document.querySelectorAll(".screen *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => !each.closest(".menu, .burst, .bomb, .lead, .seat .number, .hidden-text"))
    .filter((each) => {
        const words = new Range();
        words.selectNodeContents(each);
        const inner = words.getBoundingClientRect();
        return [each.closest(".paper, .slab"), each.closest("#stage")].filter(Boolean).some((around) => {
            const outer = around.getBoundingClientRect();
            const sideways = Math.max(outer.left - inner.left, inner.right - outer.right);
            return inner.width && Math.max(sideways, inner.bottom - outer.bottom) > 1;
        });
    }).map((each) => each.textContent)"""

_SCROLLS = """() => [document.documentElement.scrollWidth > innerWidth,
    document.documentElement.scrollHeight > innerHeight]"""


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_AXE) == []


def assert_fits(page):
    """Only an upright screen may scroll, and only downwards."""
    sideways, downwards = page.evaluate(_SCROLLS)
    assert not sideways
    assert not downwards or page.viewport_size["width"] < page.viewport_size["height"]
    assert not (spilt := page.evaluate(SPILT)), spilt


def assert_in_one_view(page, selector):
    """Without scrolling, on a small phone and on a tablet."""
    own = page.viewport_size
    for size in (SMALL_PHONE, TABLET):
        page.set_viewport_size(size)
        bottoms = page.locator(selector).evaluate_all(
            "all => all.map((e) => e.getBoundingClientRect().bottom)"
        )
        assert 0 < min(bottoms) <= max(bottoms) + page.evaluate("scrollY") <= size["height"]
    page.set_viewport_size(own)


def inspect(page, name):
    """Check the page as it stands, at each size. SCREENSHOTS=folder keeps a picture of each."""
    own, folder = page.viewport_size, os.environ.get("SCREENSHOTS")
    # A TV's layout is a laptop's, and a tablet's is a phone's. Both are slow to paint.
    sizes = (TV, TABLET, PHONE, LAPTOP) if folder else (PHONE, LAPTOP)
    for size in sorted(sizes, key=own.__eq__):
        page.set_viewport_size(size)
        if folder:
            page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"), full_page=True)
        assert_fits(page)
    assert_accessible(page)


def chromium():
    """The headless shell comes first, as it takes a third less time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """With no graphics card, painting directly is quicker than emulating one."""
    flags = ["--disable-gpu", "--disable-software-rasterizer"]
    return playwright.chromium.launch(executable_path=chromium(), args=flags)
