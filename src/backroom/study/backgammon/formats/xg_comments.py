"""The comments in an `.xg` file: lines of RTF in a packed part of their own, to which its records point by number."""

import struct
from collections.abc import Iterator
from contextlib import suppress

from striprtf.striprtf import rtf_to_text

from backroom.core.errors import BadInput
from backroom.study.backgammon.match import LONGEST_COMMENT
from backroom.study.decoding import unpack_first

# By the kind of record: those before and after a match or a game, and that on a cube action or a play.
_POINTERS = {0: (576, 580), 1: (56, 60), 2: (292,), 3: (2524,)}
_MOST_LATER_PARTS = 4  # an index, the rollouts, the comments, and a list of the parts
_LONGEST_RTF = 20 * LONGEST_COMMENT


class Comments:
    def __init__(self, later_parts: bytes) -> None:
        text = next((part for part in _parts(later_parts) if b"\0" not in part), b"")  # the others are records
        self._lines = dict(enumerate(text.decode("cp1252", "replace").split("\r\n")))

    def of(self, record: bytes, kind: int) -> list[str]:
        """A line serves only the first record that points to it, so a file cannot grow as it is read."""
        numbers = (struct.unpack_from("<i", record, offset)[0] for offset in _POINTERS.get(kind, ()))
        return [_plain(self._lines.pop(number, "")) for number in numbers]


def _parts(packed: bytes) -> Iterator[bytes]:
    with suppress(BadInput):  # what follows the last is not packed
        for _ in range(_MOST_LATER_PARTS):
            part, packed = unpack_first(packed)
            yield part


def _plain(line: str) -> str:
    text = line[:_LONGEST_RTF].replace("\x01\x02", "\n")
    return str(rtf_to_text(text, errors="replace")) if text.startswith("{\\rtf") else text
