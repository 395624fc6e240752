import socket
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from backroom.cli import app


def backroom(*arguments):
    return subprocess.run([sys.executable, "-m", "backroom", *arguments], capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_every_help_has_an_example(command):
    result = CliRunner().invoke(app, [*command.split(), "--help"])
    assert result.exit_code == 0
    assert f"backroom {command}" in " ".join(result.output.split()).partition("Example")[2]


def test_the_command_line_starts_without_the_heavy_libraries():
    code = "import sys, backroom.cli; print(*{'numba', 'numpy', 'fastapi', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_bad_usage_is_one_line_and_exits_2():
    result = backroom("serve", "--port", "eighty")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "--port" in line


@pytest.mark.parametrize("group", ["", "admin"])
def test_a_group_alone_lists_its_commands_with_none_cut_short(group):
    result = backroom(*group.split())
    assert result.returncode == 0
    assert "..." not in result.stdout.split("Commands:")[1]


def test_the_release_is_told():
    assert CliRunner().invoke(app, ["--version"]).output == f"Backroom {version('backroom')}\n"


def test_an_operator_is_told_once_that_his_room_is_a_new_one(tmp_path):
    first, second = (backroom("admin", "club", "--db", f"sqlite:///{tmp_path / 'typo.db'}") for _ in range(2))
    assert ("this is a new one" in first.stderr, second.stderr) == (True, "")


def test_a_bad_database_is_one_line_and_exits_1():
    result = backroom("serve", "--port", "0", "--db", "room.db")
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "sqlite:///" in line


def test_a_port_in_use_is_one_line_and_exits_1(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = backroom("serve", "--port", str(taken.getsockname()[1]), "--db", f"sqlite:///{tmp_path / 'room.db'}")
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "in use" in line
