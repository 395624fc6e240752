"""Follows the Dockerfile with no Docker: each step is run here, with its paths moved into a folder of the test's own.

This machine's Python stands in for the base image, and the room listens on loopback.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.room_process import RoomProcess
from tests.server.client import Client

ROOT = Path(__file__).parents[2]
IS_ROOT = os.geteuid() == 0


class Image:
    def __init__(self, folder):
        self.folder, self.settings, self.user = folder, {}, {}
        text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
        text = re.sub(r"(?<=[ =/])(?=/(usr/src|opt|data|cache|backups)\b)", str(folder), text)
        text = text if IS_ROOT else text.replace("10001", str(os.geteuid()), 1).replace("10001", str(os.getegid()), 1)
        self._steps = [line.split(" ", 1) for line in text.splitlines() if line and not line.startswith("#")]

    def build(self, from_step=0):
        for word, rest in self._steps[from_step:]:
            self._take(word, rest.strip())

    def rebuild_from_the_source(self):
        """As after a change to the source, when the steps before it are cached."""
        shutil.rmtree(self.folder / "usr/src/backroom/src")
        self._take(*self._steps[1])
        self.build(self._steps.index(["COPY", "src src"]))

    def _take(self, word, rest):
        match word:
            case "WORKDIR":
                (workdir := Path(rest)).mkdir(parents=True, exist_ok=True)
                self.workdir = workdir
            case "COPY":
                *sources, target = rest.split()
                for source in sources:
                    assert f"\n!{source}\n" in (ROOT / ".dockerignore").read_text()
                    subprocess.run(["cp", "-r", ROOT / source, target], cwd=self.workdir, check=True)
            case "RUN":  # with the system's Python, since another user may have no way to root's own
                path = os.defpath if IS_ROOT else os.environ["PATH"]
                subprocess.run(rest, shell=True, cwd=self.workdir, env=os.environ | {"PATH": path}, check=True)
            case "ENV":
                self.settings |= dict(each.replace("$PATH", os.defpath).split("=") for each in shlex.split(rest))
            case "USER":
                user, group = map(int, rest.split(":"))
                self.user = {"user": user, "group": group, "extra_groups": []} if IS_ROOT else {}
            case "HEALTHCHECK":
                self.health_check = json.loads(rest.partition(" CMD ")[2])
            case "CMD":
                self.command = json.loads(rest)
            case _:
                assert word in ("FROM", "VOLUME", "EXPOSE")


class Container(RoomProcess):
    def __init__(self, image, folder):
        super().__init__(folder)
        self._image = image

    def run(self, command, **how):
        command = [part.replace("0.0.0.0", "127.0.0.1").replace("8000", str(self.port)) for part in command]
        settings = self._image.settings | {"BACKROOM_URL": "https://club.example"}
        return subprocess.Popen(command, cwd=self._image.workdir, env=settings, **self._image.user, **how)

    def launch(self):
        with self.log.open("a") as log:
            self.process = self.run(self._image.command, stdout=log, stderr=log)


@pytest.fixture
def image():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own can be entered only by its user
        Path(folder).chmod(0o755)
        yield Image(Path(folder))


def test_the_image_runs_a_room_as_an_ordinary_user_and_keeps_its_games_and_code_through_an_upgrade(
    image, tmp_path, monkeypatch
):
    monkeypatch.setattr("tests.room_process.FIRST_START_SECONDS", 1800)
    image.build()
    with Container(image, tmp_path) as first, closing(Client(first, "Ann")) as ann:
        table = ann.act(ann.await_turn(ann.open_table("me", "bot:expert")))
        assert first.run(image.health_check).wait() == 0
        assert first.run(["python3", "-c", "import psycopg, webpush"]).wait() == 0
        assert ann.get("/icons/icon-512.png").status_code == ann.get("/service-worker.js").status_code == 200
        while not any((image.folder / "backups").glob("backroom-*.db")):
            time.sleep(0.5)
            assert first.complaints() == []
        assert first.stop() == 0
    assert "Compiling" in first.log.read_text()
    assert "open https://club.example/set-up?code=" in first.log.read_text()
    assert (image.folder / "data/room.db").stat().st_uid != 0
    assert first.run(image.health_check, stderr=subprocess.DEVNULL).wait() == 1

    image.rebuild_from_the_source()
    with Container(image, tmp_path) as second, closing(Client(second)) as same_ann:
        same_ann.headers["authorization"] = ann.headers["authorization"]
        assert same_ann.act(same_ann.await_turn(same_ann.look(table)))["seq"] > table["seq"]
    assert "Compiling" not in second.log.read_text()
    assert first.complaints() == second.complaints() == []
