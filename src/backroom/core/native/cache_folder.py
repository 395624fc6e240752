"""Where compiled code is kept."""

import atexit
import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """The first that can be written: in the user's cache, among the temporary files, or one for this run alone."""
    for find in (_in_users_cache, _among_temporary_files):
        with suppress(OSError, RuntimeError):  # the second is for a user who has no home
            folder = find() / "compiled"
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    folder = Path(tempfile.mkdtemp(prefix="backroom-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _in_users_cache() -> Path:
    return Path(os.environ.get("BACKROOM_CACHE") or user_cache_path("backroom")).expanduser()


def _among_temporary_files() -> Path:
    """Its name is the same for every run and worker. What is in it gets run, so nobody else may have had a way in."""
    if sys.platform == "win32":  # where each user has temporary files of his own
        return Path(tempfile.gettempdir(), "backroom")
    folder = Path(tempfile.gettempdir(), f"backroom-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return folder
