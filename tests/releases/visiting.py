"""What the maker of a kept room and its visitors share."""

import json
import lzma
import uuid
from pathlib import Path

from backroom.store import connecting, copying
from tests.server.client import Client

ROOMS = Path(__file__).parent / "rooms"
RELEASES = sorted(path.name.removesuffix(".db.xz") for path in ROOMS.glob("*.db.xz"))
NAMES, PASSWORD = ("Ann", "Ben", "Cy", "Dee"), "made for the tests alone"


def restore(release, folder, database_url):
    """Gives the notes that were kept with it."""
    backup = folder / "backup.db"
    backup.write_bytes(lzma.decompress((ROOMS / f"{release}.db.xz").read_bytes()))
    copying.copy(connecting.file_url(backup), connecting.read_url(database_url), lambda done, table: None)
    return json.loads(lzma.decompress((ROOMS / f"{release}.json.xz").read_bytes()))


def sign_in(room, name):
    member = Client(room)
    member.id = member.ask("POST", "/api/sign-ins", name=name, password=PASSWORD)["id"]
    return member


def play(table, people, random, turns):
    """Makes so many actions at random, or as many as end the table. Gives the number made."""
    made = 0
    while made < turns:
        seen = [(person, person.look(table)) for person in people]
        person, table = next((each for each in seen if each[1]["prompt"]), seen[0])
        if table["over"]:
            break
        if table["prompt"] is None:
            person.look(table, f"?after={table['seq']}")
            continue
        choices = table["prompt"]["choices"]
        choice = random.choice([each for each in choices if each["id"] not in ("drop", "all-in")] or choices)
        action = {"prompt": table["prompt"]["id"], "choice": choice["id"], "amount": choice.get("min")}
        response = person.submit(table, {"command": uuid.uuid4().hex, "nonce": uuid.uuid4().hex[:8], **action})
        assert response.status_code in (200, 409), response.text
        made += response.status_code == 200
    return made
