"""Fixtures that open pages in a real browser, wide and at the width of a phone."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

NASTY = "</script><img src=x onerror=alert(1)>"
BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@pytest.fixture(scope="module")
def browser():
    """A window of the browser, in which each test opens a tab."""
    if not BROWSER and not os.environ.get("CI"):
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        window = playwright.chromium.launch(executable_path=BROWSER).new_context()
        window.new_page()  # keeps the window open, as a new one takes far longer than a new tab
        yield window


@contextmanager
def watched_page(browser, width, offline):
    """Afterwards, checks that nothing went wrong or stuck out."""
    page = browser.new_page()
    browser.set_offline(offline)
    page.set_viewport_size({"width": width, "height": 800})
    trouble = []
    for event in ("pageerror", "dialog", "requestfailed"):
        page.on(event, lambda what: trouble.append(what))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()
    browser.set_offline(False)
    assert trouble == []


@pytest.fixture(params=[1200, 360], ids=["desktop", "phone"])
def visit(browser, request):
    """Opens a file offline."""
    with watched_page(browser, request.param, offline=True) as page:

        def open_file(path, fragment=""):
            page.goto(Path(path).resolve().as_uri() + fragment)
            return page

        yield open_file
