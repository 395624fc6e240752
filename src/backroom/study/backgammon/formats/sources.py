"""The match files that some paths stand for: files, folders and zip archives."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from backroom.core.errors import BadInput
from backroom.study.decoding import LARGEST_FILE, MEGABYTE, ZIP, read_file
from backroom.study.names import printable

MATCH_SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf", ".json", ".gz")
MOST_ZIP_ENTRIES, LARGEST_UNZIPPED = 10_000, 512 * MEGABYTE

_ZIP_ENTRY = b"PK\x01\x02"


@dataclass(frozen=True)
class MatchSource:
    name: str
    read: Callable[[], bytes]  # raises `BadInput`
    is_expected: bool = True  # to hold a match. If not, it is passed over in silence unless it does


def sources_in(paths: Iterable[str]) -> list[MatchSource]:
    """A folder's files come in the order of their names, and with those of the folders and archives in it."""
    return [source for path in paths for source in _sources_at(path, is_named=True)]


def _sources_at(name: str, is_named: bool) -> Iterator[MatchSource]:
    path, shown = Path(name), printable(name)
    if os.path.isdir(name):  # noqa: PTH112 - which never raises
        for folder, folders, files in os.walk(name, onerror=_refuse_folder):
            folders[:] = sorted(filter(_is_shown, folders))
            for file in sorted(filter(_is_shown, files)):
                if not (inner := Path(folder, file)).exists() or inner.is_file():  # a pipe would never end
                    yield from _sources_at(str(inner), is_named=False)
    elif path.suffix.lower() == ".zip":
        try:
            yield from sources_in_zip(_whole_archive(path), f"{shown}/")
        except BadInput as error:
            yield MatchSource(shown, partial(_raise, error))
    else:
        yield MatchSource(shown, partial(read_file, path), is_named or _has_a_matchs_suffix(name))


def _refuse_folder(error: OSError) -> None:
    raise BadInput(f"The folder {error.filename} cannot be opened: {error.strerror}.")


def _whole_archive(path: Path) -> bytes:
    data = read_file(path, LARGEST_UNZIPPED)
    if len(data) > LARGEST_UNZIPPED:
        raise BadInput(f"A zip archive is at most {LARGEST_UNZIPPED // MEGABYTE} MB.")
    return data


def sources_in_zip(data: bytes, prefix: str = "") -> list[MatchSource]:
    """Nothing is unpacked until it is read, and then no more than the archive has declared."""
    if data.count(_ZIP_ENTRY) > MOST_ZIP_ENTRIES:  # counted first, since merely listing a million would take seconds
        raise BadInput(f"A zip archive holds at most {MOST_ZIP_ENTRIES:,} files and folders.")
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadInput("The zip archive is damaged." if data.startswith(ZIP) else "This is no zip archive.") from None
    if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNZIPPED:
        raise BadInput(f"The zip archive unpacks to more than the limit of {LARGEST_UNZIPPED // MEGABYTE} MB.")
    return [
        MatchSource(
            prefix + printable(entry.filename), partial(_unzip, archive, entry), _is_expected_in_zip(entry.filename)
        )
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename)
        if not entry.filename.endswith("/") and all(map(_is_shown, PurePosixPath(entry.filename).parts))
    ]


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Python unpacks the other methods with no regard to a limit.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("It is packed by an unusual method; make the zip again with Deflate.")
    try:
        with archive.open(entry) as file:
            return file.read(LARGEST_FILE + 1)
    except NotImplementedError:
        raise BadInput("It is packed by an unusual method; make the zip again with Deflate.") from None
    except RuntimeError:
        raise BadInput("It is locked with a password.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError):
        raise BadInput("It is damaged in the zip archive.") from None


def _is_shown(name: str) -> bool:
    """Not one of the files that a system keeps for itself."""
    return name == ".." or (not name.startswith(".") and name != "__MACOSX")


def _has_a_matchs_suffix(name: str) -> bool:
    return name.lower().endswith(MATCH_SUFFIXES)


def _is_expected_in_zip(name: str) -> bool:
    """An archive in an archive is not opened, and its owner must be told so."""
    return _has_a_matchs_suffix(name) or name.lower().endswith(".zip")


def _raise(error: BadInput) -> bytes:
    raise error
