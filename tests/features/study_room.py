"""A room in this process whose slow work is done on the spot, at 0 plies, and only when a test says so."""

import pytest

from backroom.features.reviews import jobs
from backroom.features.reviews.reviewer import Reviewer
from backroom.runtime.jobs import JobQueue
from backroom.study.backgammon.review.findings import GameReview
from tests.study.backgammon.samples import TRANSCRIPT


async def _at_once(_queue, job, *arguments):
    return job(*arguments)


@pytest.fixture
def quick_jobs(monkeypatch):
    monkeypatch.setattr(JobQueue, "run", lambda queue, _asker, *job: _at_once(queue, *job))
    monkeypatch.setattr(JobQueue, "run_in_background", _at_once)
    monkeypatch.setattr(jobs, "PLIES", 0)
    monkeypatch.setattr(GameReview, "due_a_second_look", [])


def reviewer_of(room):
    return Reviewer(room.database, room.club.jobs)


async def review_all(room):
    reviewer = reviewer_of(room)
    while await reviewer.take_a_turn():
        pass


def transcript(opponent="Bob", date="2031.05.04", me="Ann"):
    return TRANSCRIPT.replace("Bob", opponent).replace("Ann", me).replace("2031.05.04", date)


async def bring(browser, text=TRANSCRIPT, path="/api/me/matches"):
    response = await browser.post(path, content=text)
    assert response.status_code == 200, response.text
    return response.json()["id"]
