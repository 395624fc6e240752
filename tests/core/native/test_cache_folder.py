import os
import tempfile

import pytest

from backroom.core.native.cache_folder import cache_folder

find = cache_folder.__wrapped__


@pytest.fixture
def fallback(tmp_path, monkeypatch):
    """A cache beneath a file cannot be made, even by root."""
    (tmp_path / "file").touch()
    monkeypatch.setenv("BACKROOM_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"backroom-{os.geteuid()}"


def test_with_no_cache_every_run_shares_one_private_folder(fallback):
    assert find() == find() == fallback / "compiled"
    assert fallback.stat().st_mode & 0o777 == 0o700


def test_a_folder_that_others_could_write_is_passed_over(fallback):
    fallback.mkdir()
    fallback.chmod(0o777)
    assert fallback not in find().parents


def test_a_link_in_the_folders_place_is_passed_over(fallback, tmp_path):
    (tmp_path / "elsewhere").mkdir(mode=0o700)
    fallback.symlink_to(tmp_path / "elsewhere")
    assert fallback not in find().parents
