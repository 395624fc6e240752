"""What a browser is told to keep."""

import re

import httpx
import pytest

from backroom.web.assets import STATIC_DIR


@pytest.fixture(scope="module")
def client(room):
    with httpx.Client(base_url=room.url, trust_env=False) as client:
        yield client


def test_only_the_edition_that_the_pages_name_is_kept(client):
    named = re.search(r"/static/\w+/js/lib/every-page\.js", client.get("/").text)[0]
    answers = [
        client.get(path) for path in (named, "/static/js/lib/every-page.js", f"/static/{'0' * 12}/js/lib/every-page.js")
    ]
    assert ["immutable" in answer.headers["cache-control"] for answer in answers] == [True, False, False]
    assert {(answer.status_code, answer.headers["content-type"], answer.text) for answer in answers} == {
        (200, "text/javascript; charset=utf-8", answers[0].text)
    }


@pytest.mark.parametrize(
    "path", ["/static/", "/static/js", "/static/js/nothing.js", "/static/packs/nothing.js", "/static/%2e%2e/app.py"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_a_file_is_compressed_only_for_a_client_that_can_take_it(client):
    path = "/static/css/lib/site.css"
    answers = [client.get(path, headers={"accept-encoding": taken}) for taken in ("br, gzip", "identity", "gzip;q=0")]
    assert [answer.headers.get("content-encoding") for answer in answers] == ["gzip", None, None]
    assert len({answer.text for answer in answers}) == 1
    assert "@import" not in answers[0].text


def test_every_script_that_a_table_could_load_can_be_packed(client):
    scripts = sorted(path.relative_to(STATIC_DIR / "js").as_posix() for path in STATIC_DIR.glob("js/games/*/table.js"))
    assert scripts
    assert {client.get(f"/static/packs/{script}").status_code for script in ["table.js", *scripts]} == {200}


def test_a_tables_first_load_is_small(visit, room):
    ann = visit(disposable=True)
    ann.open_table(seats=["me", "me"], cube=False)
    ann.wanted()
    sizes = ann.page.evaluate("performance.getEntries().flatMap((entry) => entry.transferSize ?? [])")
    assert len(sizes) < 20
    assert 50_000 < sum(sizes) < 130_000
