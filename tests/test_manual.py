"""The manual's sessions at the prompt, and the programs in examples/, are run as they stand."""

import doctest
import re
import runpy
import sys
from pathlib import Path

import pytest

import backroom

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
PAGES = [page for page in MANUAL if b">>> " in page.read_bytes()]


@pytest.fixture
def run_example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_session_prints_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8").replace("```", "")
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session)
    assert tried
    assert not failed


def test_the_packages_own_docstring_is_true():
    assert doctest.testmod(backroom, verbose=False) == (0, 2)


def test_the_manual_names_everything_that_is_public():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in backroom.__all__ if not re.search(rf"\b{name}\b", manual)] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_a_page_is_in_the_index_and_its_links_lead_somewhere(page):
    assert page == MANUAL[0] or f"(docs/{page.name})" in MANUAL[0].read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_learner_learns(run_example):
    figures = re.findall(r"([-+][\d.]+) ± ([\d.]+)", run_example("learner.py", "300"))
    (before, error_before), (after, error_after) = (map(float, each) for each in figures)
    assert after - before > 4 * (error_before**2 + error_after**2) ** 0.5


def test_the_bot_plays_a_match_on_a_server(run_example, room, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    scores = re.search(r"Final score: (\d+) to (\d+)", run_example("server_bot.py", room.url, "2"))
    assert max(map(int, scores.groups())) >= 2
