"""From a file's bytes to its text or its unpacked contents."""

import codecs
import re
import zlib
from functools import lru_cache
from itertools import islice
from pathlib import Path

import chardet

from backroom.core.errors import BadInput
from backroom.core.records import Record

MEGABYTE = 1024 * 1024
LARGEST_FILE, LARGEST_UNPACKED = 8 * MEGABYTE, 16 * MEGABYTE
ZIP = b"PK\x03\x04"

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1251", "cp1252", "cp1253", "cp1254", "cp932")
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
_FOREIGN_WORD = re.compile(rb"[A-~]{0,6}+[\x80-\xff][A-\xff]*+")
_SAMPLE_BYTES = 14
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\x00\x1a]|\x1b\\[[0-9;]{0,20}m")  # the last is a terminal's colour
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000\f\v]")
_GZIP = b"\x1f\x8b"
_EITHER_HEADER = 32 + zlib.MAX_WBITS  # zlib's or gzip's


class Text(Record):
    text: str  # every line is ended by a line feed, whatever the system that wrote it
    guessed: str | None  # the encoding, if it was guessed and is not Unicode


def read_file(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """No more than one byte past the limit, which is enough to tell that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"The file cannot be opened: {error.strerror}.") from None


def decode_text(data: bytes, encoding: str | None = None) -> Text:
    if encoding is not None:
        return Text(_tidied(_decode_as(encoding, data)), None)
    guess = _encoding_of(_sample(data))
    is_unicode = data.isascii() or guess.lower() in _UNICODE
    return Text(_tidied(data.decode(guess, errors="replace")), None if is_unicode else guess)


@lru_cache(maxsize=1)  # all plain files have one sample, and guessing takes as long as replaying a hand of poker
def _encoding_of(sample: bytes) -> str:
    return chardet.detect(sample, include_encodings=_UNICODE + _CODE_PAGES)["encoding"] or "utf-8"


def _sample(data: bytes) -> bytes:
    """A name or two are lost among thousands of moves, so the guess is made from the first names alone.

    Without some plain words José passes for Greek, and a longer sample that is all kana is not taken for Japanese.
    """
    if b"\0" in data[:_SAMPLE_BYTES]:  # wide characters cannot be cut into words byte by byte
        return data
    words = dict.fromkeys(word[0] for word in islice(_FOREIGN_WORD.finditer(data), 100))
    return b"point match " + b" ".join(words)[:_SAMPLE_BYTES]


def _decode_as(encoding: str, data: bytes) -> str:
    try:
        if codecs.lookup(encoding[:40]).name not in _NOT_FOR_FILES:
            return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"Line {line} is not text in the encoding {encoding[:40]!r}.") from None
    except (LookupError, ValueError):
        pass
    raise BadInput(f"{encoding[:40]!r} is not an encoding; name one such as utf-8, windows-1251 or shift-jis.")


def _tidied(text: str) -> str:
    return re.sub(r"\r{1,2}\n|\r", "\n", _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text)))


def ungzipped(data: bytes) -> bytes:
    return unpack(data) if data.startswith(_GZIP) else data


def unpack(packed: bytes) -> bytes:
    return unpack_first(packed)[0]


def unpack_first(packed: bytes) -> tuple[bytes, bytes]:
    """One stream of zlib or gzip, and what follows it. It stops at the limit, so a small file cannot fill memory."""
    unpacker = zlib.decompressobj(_EITHER_HEADER)
    try:
        data = unpacker.decompress(packed, LARGEST_UNPACKED + 1)
    except zlib.error:
        raise BadInput("The file's packed part is damaged.") from None
    if len(data) > LARGEST_UNPACKED:
        raise BadInput(f"The file unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB.")
    if not unpacker.eof:
        raise BadInput("The file is cut short.")
    return data, unpacker.unused_data
