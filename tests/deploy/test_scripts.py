"""with-docker and with-systemd, in a folder of their own. Commands that would change the machine are only noted."""

import os
import re
import shutil
import stat
import subprocess

import pytest
import yaml

from tests.deploy.caddy import DEPLOY, find_caddy

STAND_IN = """#!/bin/sh
called="$(basename "$0") $*"
echo "$called" >>"$ROOT/called"
case $called in
"${FAILING:-nothing}"*) exit 1 ;;
"id -u") echo 0 ;;
"docker compose up"* | "systemctl restart backroom") touch "$ROOT/running" ;;
"docker compose ps"*) [ ! -e "$ROOT/running" ] || echo a-container ;;
"systemctl is-active"*) [ -e "$ROOT/running" ] ;;
"docker compose logs"* | journalctl*) echo "Backroom is open at the domain" ;;
runuser*) for file; do :; done; echo "$BACKROOM_DB" >"$file" ;;
esac
"""
COMMANDS = ("docker", "id", "python3", "apt-get", "getent", "useradd", "systemctl", "journalctl", "runuser")
FOLDERS = ("etc/caddy", "etc/systemd/system", "usr/local/bin", "var/lib/backroom/backups", "opt/backroom/bin", "bin")


class Machine:
    def __init__(self, root):
        self.root = root
        for folder in FOLDERS:
            (root / folder).mkdir(parents=True)
        for command in ("opt/backroom/bin/pip", *(f"bin/{name}" for name in COMMANDS)):
            (root / command).write_text(STAND_IN)
            (root / command).chmod(0o755)
        for file in shutil.copytree(DEPLOY, root / "deploy", ignore=shutil.ignore_patterns(".env")).iterdir():
            if file.name.startswith(("with-", "backroom-")):
                file.write_text(re.sub(r"(?=/(etc|opt|var|usr/local)/)", str(root), file.read_text()))

    def run(self, script, *arguments, failing=""):
        """Gives what it printed, and the commands that it called."""
        (called := self.root / "called").write_text("")
        settings = {"PATH": f"{self.root}/bin:{os.defpath}", "ROOT": str(self.root), "FAILING": failing}
        done = subprocess.run([self.root / "deploy" / script, *arguments], env=settings, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr, called.read_text()

    def settings(self, name):
        assert stat.S_IMODE((self.root / name).stat().st_mode) == 0o600
        return dict(line.split("=") for line in (self.root / name).read_text().splitlines())


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


@pytest.mark.parametrize("script", ["with-docker", "with-systemd"])
@pytest.mark.parametrize("domain", [[], ["https://club.example"], ["club.example {"], ["--postgres"]])
def test_a_wrong_domain_is_refused_before_anything_is_done(machine, script, domain):
    status, said, called = machine.run(script, *domain)
    assert (status, "domain name" in said, called.replace("id -u\n", "")) == (1, True, "")


def test_docker_starts_the_room_and_later_upgrades_it_with_a_backup_first(machine):
    status, said, called = machine.run("with-docker", "club.example", "--postgresql")
    settings = machine.settings("deploy/.env")
    assert (status, "Backroom is open" in said, "backup" in called) == (0, True, False)
    assert re.fullmatch("[0-9a-f]{32}", settings["POSTGRES_PASSWORD"])
    files = "".join((DEPLOY / name).read_text() for name in settings["COMPOSE_FILE"].split(":"))
    assert set(re.findall(r"\$\{(\w+)(?::\?|\})", files)) == settings.keys() - {"COMPOSE_FILE"}

    assert "compose up" not in machine.run("with-docker", failing="docker compose exec")[2]
    assert machine.run("with-docker", failing="docker compose up")[0] == 1
    assert in_order(machine.run("with-docker")[2], "compose build", "admin backup", "compose up")
    assert machine.settings("deploy/.env") == settings


def test_docker_does_not_leave_an_sqlite_room_behind(machine):
    machine.run("with-docker", "club.example")
    status, said, _ = machine.run("with-docker", "--postgresql")
    assert (status, "is in SQLite" in said) == (1, True)
    assert machine.settings("deploy/.env") == {"BACKROOM_DOMAIN": "club.example"}


def test_compose_keeps_every_folder_that_the_image_writes_and_publishes_only_caddy():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    written = re.search(r"^VOLUME (.*)", (DEPLOY.parent / "Dockerfile").read_text(), re.MULTILINE)[1].split()
    assert [volume.split(":")[1] for volume in services["room"]["volumes"]] == written
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


def test_systemd_starts_the_room_and_later_upgrades_it_with_a_backup_first(machine):
    sites = machine.root / "etc/caddy/Caddyfile"
    sites.write_text("other.example {\n\trespond hello\n}")
    status, said, called = machine.run("with-systemd", "club.example")
    assert (status, "Backroom is open" in said, "backup" in called.replace(str(machine.root), "")) == (0, True, False)
    with (machine.root / "etc/backroom.env").open("a") as file:
        file.write("MINE=kept\n")
    settings = machine.settings("etc/backroom.env")
    assert settings["BACKROOM_URL"] == "https://club.example"

    for step in ("pip download", "pip wheel", "runuser"):
        status, _, called = machine.run("with-systemd", failing=step)
        assert (status, "systemctl stop" in called) == (1, False)
    called = machine.run("with-systemd")[2]
    assert in_order(called, "pip wheel", "admin backup", "systemctl stop", "pip install", "systemctl restart backroom")
    assert (machine.root / "var/lib/backroom/backups/before-upgrade.db").read_text() == settings["BACKROOM_DB"] + "\n"
    assert machine.settings("etc/backroom.env") == settings

    adapted = subprocess.check_output([find_caddy(), "adapt", "--config", sites], text=True, env={})
    assert all(part in adapted for part in ('["other.example"]', '["club.example"]', '"dial":"127.0.0.1:8000"'))
