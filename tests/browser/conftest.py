import shutil
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.seeded_room import SeededRoom
from tests.browser.visitor import AT_FULL_LENGTH, DESKTOP, PATIENCE_MS, Visitor
from tests.server.client import Client
from tests.study.backgammon.samples import TRANSCRIPT

# The first is far the quickest, since the others build a whole browser window for each visitor.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

collect_ignore = [] if AT_FULL_LENGTH else ["test_other_browsers.py"]


@pytest.fixture(scope="package")
def room(tmp_path_factory):
    with SeededRoom(tmp_path_factory.mktemp("room")) as process:
        yield process


@pytest.fixture(scope="package")
def warm_study(room):
    """The study's processes start on their first job, and may have to compile."""
    with closing(Client(room, "Early bird")) as client:
        client.timeout = 300
        client.post("/api/reviews", content=TRANSCRIPT)
        for question in ({"ask": "cube", "trials": 2}, {"ask": "scores"}):
            client.ask("POST", "/api/analysis", position="6 2 | 5 1", **question)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])  # or Playwright's own


@pytest.fixture(scope="package")
def idle_browsers(chromium):
    """By whether they have a touch screen. A used one loads a table in half the time, so they are handed on."""
    return {False: [], True: []}


@pytest.fixture
def visit(request, chromium, room, idle_browsers):
    """Gives each visitor a browser of his own. A script error or a breach of the security policy fails the test.

    The test's name seeds the dice and the cards, so it plays the same games alone or among others.

    A test that adds scripts, routes, listeners, permissions or workers to a browser must ask for a `disposable` one.
    """
    visits = []
    room.reseed(request.node.name)

    def arrive(url=room.url, size=DESKTOP, scheme="light", disposable=False, service_workers="block", **settings):
        has_touch, disposable = size != DESKTOP, disposable or url != room.url
        idle = [] if disposable else idle_browsers[has_touch]
        visitor = idle.pop() if idle else Visitor(chromium, url, has_touch, service_workers)
        visits.append((visitor, disposable))
        visitor.arrive(size, scheme, settings, seed=len(visits))
        return visitor

    yield arrive
    for visitor, disposable in reversed(visits):
        if not (disposable or visitor.faults):
            with suppress(Error):  # the page may be on its way somewhere else
                visitor.leave()
                idle_browsers[visitor.has_touch].append(visitor)
                continue
        visitor.context.close()
    assert [fault for visitor, _ in visits for fault in visitor.faults] == []
