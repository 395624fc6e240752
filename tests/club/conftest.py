import pytest

from tests.club.blank_rooms import blank_room, blank_sqlite_room
from tests.club.evening import hold_evening


@pytest.fixture
async def evening(tmp_path, monkeypatch):
    held = await hold_evening(blank_sqlite_room(tmp_path), monkeypatch)
    yield held
    await held.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return blank_room(request)


@pytest.fixture
async def evening_on_each_database(database_url, monkeypatch):
    held = await hold_evening(database_url, monkeypatch)
    yield held
    await held.close()
