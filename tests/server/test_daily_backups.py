import asyncio
import os
import sqlite3
import stat
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from backroom.cli import app
from backroom.core.errors import BadInput
from backroom.server import daily_backups
from backroom.server.daily_backups import DailyBackups
from tests.blank_rooms import blank_sqlite_room
from tests.people import make_member

pytestmark = pytest.mark.anyio


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    for name in ("backroom-2020-01-30.db", "backroom-2020-01-31.db", "backroom-2020-02-01.db", "friday.db"):
        (folder / name).touch()
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


async def test_each_day_has_one_backup_and_the_latest_are_kept(folder, tmp_path):
    url = blank_sqlite_room(tmp_path)
    make_member(url, "Olga")
    for name, age in ((".killed.unfinished", (0, 0)), (".running.unfinished", None)):
        (folder / name).mkdir()
        os.utime(folder / name, age)
    backups, file = DailyBackups(folder, 2, url), folder / "backroom-2020-02-02.db"

    await backups.back_up(date(2020, 2, 2))
    assert names_in(folder) == [".running.unfinished", "backroom-2020-02-01.db", file.name, "friday.db"]
    made = file.stat()
    await backups.back_up(date(2020, 2, 2))
    assert (file.stat().st_mtime_ns, stat.S_IMODE(made.st_mode)) == (made.st_mtime_ns, 0o600)
    with closing(sqlite3.connect(file)) as saved:
        assert saved.execute("SELECT name FROM players").fetchall() == [("Olga",)]


async def test_a_backup_that_fails_is_logged_and_costs_no_old_one(folder, tmp_path, caplog):
    before = names_in(folder)
    await DailyBackups(folder, 1, f"sqlite:///{tmp_path / 'gone.db'}").back_up(date(2020, 2, 2))
    assert names_in(folder) == before
    assert "There is no file" in caplog.text


async def test_a_backup_from_the_future_does_not_push_out_todays(folder):
    await DailyBackups(folder, 1, None).back_up(date(2020, 1, 30))
    assert names_in(folder) == ["backroom-2020-01-30.db", "friday.db"]


@pytest.mark.parametrize(("is_senior", "first_look"), [(True, 0), (False, 1)])
async def test_a_server_that_is_not_the_senior_waits_one_look(folder, monkeypatch, is_senior, first_look):
    rests, backed_up = [], []

    async def rest(seconds):
        rests.append(seconds)
        if len(rests) == 2:
            raise asyncio.CancelledError

    async def back_up(_self, _day):
        backed_up.append(len(rests))

    monkeypatch.setattr(daily_backups, "asyncio", SimpleNamespace(sleep=rest))
    monkeypatch.setattr(DailyBackups, "back_up", back_up)
    with pytest.raises(asyncio.CancelledError):
        await DailyBackups(folder, 2, None).run(SimpleNamespace(is_senior=is_senior))
    assert backed_up[0] == first_look


def test_serve_refuses_a_folder_that_it_cannot_write_and_an_address_with_a_path(folder):
    refused = CliRunner().invoke(app, ["serve", "--backups", str(folder / "friday.db" / "inside")])
    assert isinstance(refused.exception, BadInput)
    assert "Cannot keep backups in" in str(refused.exception)
    for url in ("club.example", "https://club.example/room"):
        assert "It looks like https://club.example" in CliRunner().invoke(app, ["serve", "--url", url]).output
