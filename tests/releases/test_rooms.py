"""A room from every release must open, tell its players what it told them then, and play on."""

import json
from importlib.metadata import version
from random import Random

import pytest
from typer.testing import CliRunner

from backroom.cli import app
from tests.faults import audit
from tests.people import write_to
from tests.releases.visiting import NAMES, RELEASES, play, restore, sign_in
from tests.room_process import RoomProcess

# An outage moves deadlines, and a release may put things in other words.
MAY_CHANGE = {"due", "until", "now", "version", "label"}


def changes(then, now, where):
    """A later release may add to an answer, but may take nothing away."""
    if isinstance(then, dict) and isinstance(now, dict):
        pairs = [(then[key], now.get(key, "absent"), f"{where}.{key}") for key in then.keys() - MAY_CHANGE]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = [(*pair, f"{where}[{index}]") for index, pair in enumerate(zip(then, now, strict=True))]
    elif where.endswith(".cost") and isinstance(then, str) and isinstance(now, str):
        return []  # a choice's cost is words for a person, as its label is
    else:
        return [] if then == now else [f"{where} was {then!r:.200}, and is {now!r:.200}"]
    return [change for pair in pairs for change in changes(*pair)]


def test_the_first_release_and_this_one_have_rooms():
    assert {"0.1.0", version("backroom")} <= set(RELEASES)


@pytest.mark.parametrize("release", RELEASES)
def test_the_room_opens_as_it_was_and_plays_on(release, database_url, tmp_path):
    notes, random = restore(release, tmp_path, database_url), Random(0)
    with RoomProcess(tmp_path, database_url) as room:
        members = [sign_in(room, name) for name in NAMES]
        ann = members[0]
        for address, then in notes["told"].items():
            now = ann.ask("GET", address)
            assert changes(then, now, address) == []
            if address.endswith("/record"):
                (tmp_path / "record.json").write_text(json.dumps(now))
                checked = CliRunner().invoke(app, ["verify", str(tmp_path / "record.json")])
                assert checked.exit_code == 0, checked.output

        for table_id in notes["in_play"]:
            table = ann.look({"id": table_id})
            people = [member for member in members if member.id in [seat["player"] for seat in table["seats"]]]
            assert play(table, people, random, 2) > 0

        tournament = ann.ask("GET", notes["tournament"])
        while not tournament["winners"]:
            for match in (match for each in tournament["rounds"] for match in each["pairings"]):
                if match["status"] == "waiting":
                    ann.ask("PUT", f"{notes['tournament']}/matches/{match['id']}/result", winner=match["sides"][0])
            seen, tournament = tournament, ann.ask("GET", f"{notes['tournament']}?after={tournament['version']}")
            assert tournament["version"] > seen["version"]
    assert room.complaints() == []
    assert write_to(database_url, audit.check_ledger) > 40
