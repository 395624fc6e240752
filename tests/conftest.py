import gc
from pathlib import Path

import pytest

from tests.postgres_server import PostgresServer, find_programs
from tests.room_process import RoomProcess

SHARED = Path(__file__).resolve().parents[2] / "shared"
SHARED_IS_ABSENT = "../shared is absent"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail on any skip but those for want of ../shared")


def pytest_collection():
    gc.disable()  # nearly all that is imported is kept, and searching it for cycles again and again is slow


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


def pytest_sessionfinish(session):
    if not session.config.getoption("--no-skips"):
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skips = [skip for skip in reporter.stats.get("skipped", []) if SHARED_IS_ABSENT not in str(skip.longrepr)]
    if skips:
        reporter.write_line(f"\n{len(skips)} skipped, which --no-skips counts as failure", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def shared():
    """Outside test data, which is kept beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip(SHARED_IS_ABSENT)
    return SHARED


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    """One running room for all tests: `.url`, `.db`, `.kill()`, `.start()`, `.restart()`. Leave it running."""
    with RoomProcess(tmp_path_factory.mktemp("room")) as process:
        yield process


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    with PostgresServer(programs) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'room.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def anyio_backend():
    return "asyncio"
