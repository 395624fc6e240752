from pathlib import Path

import pytest

from tests.room_process import RoomProcess

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Outside test data, which is kept beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    """One running room for all tests: `.url`, `.db`, `.kill()`, `.start()`, `.restart()`. Leave it running."""
    with RoomProcess(tmp_path_factory.mktemp("room")) as process:
        yield process
