import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import Visitor


@pytest.fixture(scope="package")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "The browser tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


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
