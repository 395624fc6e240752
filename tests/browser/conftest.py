import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PATIENCE_MS, Visitor

# The first is far the quickest, since the others build a whole browser window for each visitor.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def pytest_collection_modifyitems(items):
    """The room's dice cannot be seeded, so a rare game strays from a script. A second try is listed in the summary."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])  # or Playwright's own


@pytest.fixture
def visit(chromium, room):
    """Opens a browser of its own for each visitor. A script error or a breach of the security policy fails the test."""
    visitors = []

    def arrive(url=room.url, **how):
        visitors.append(Visitor(chromium, url, **how))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
