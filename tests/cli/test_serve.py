import socket
import subprocess
import sys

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
