"""Files of the cache end in a hash of the rest, so that a damaged one counts as missing and is made again.

A power cut or a full disk may leave a file short or garbled. Garbled machine code would load without complaint, and
then crash the process or give wrong answers.
"""

import hashlib
import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

_HASH_BYTES = 32

files_used: set[Path] = set()
"""All that this process has read or written."""


def read_whole(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[:-_HASH_BYTES]
    if hashlib.sha256(content).digest() != stored[-_HASH_BYTES:]:
        return None
    files_used.add(path)
    return content


def write_whole(path: Path, content: bytes) -> None:
    """Does nothing if it cannot, since a cache that cannot be written costs only time."""
    with suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        unfinished.write_bytes(content + hashlib.sha256(content).digest())
        unfinished.replace(path)
        files_used.add(path)


class CheckedCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of one function, in such files."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, self._impl.locator.get_source_stamp())

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        """Numba would first import all that compiling needs, and SciPy with it, which loading has no use for."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target_context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


class _Files(IndexDataCacheFile):  # type: ignore[misc]
    """An index, and a numbered file for each signature. They are pickles, which pass over the hash at their end."""

    def save(self, key: Any, code: Any) -> None:
        super().save(key, (key, code))

    def load(self, key: Any) -> Any:
        # An index that was made again, or by two processes at once, may give the number of another signature's file.
        saved_key, code = super().load(key) or (None, None)
        return code if saved_key == key else None

    def _load_index(self) -> Any:
        return super()._load_index() if read_whole(Path(self._index_path)) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if read_whole(Path(self._data_path(name))) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        content = io.BytesIO()
        yield content
        write_whole(Path(path), content.getvalue())
