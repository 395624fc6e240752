import pytest

from tests.club.evening import hold_evening


@pytest.fixture
async def evening(tmp_path, monkeypatch):
    held = await hold_evening(f"sqlite:///{tmp_path / 'room.db'}", monkeypatch)
    yield held
    await held.close()


@pytest.fixture
async def evening_on_each_database(database_url, monkeypatch):
    held = await hold_evening(database_url, monkeypatch)
    yield held
    await held.close()
