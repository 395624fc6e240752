"""`backroom engine`: the JSON protocol on standard input and output."""

import codecs
import sys
from collections.abc import Iterator
from typing import BinaryIO

from backroom.cli.output import print_json


def engine() -> None:
    """Answer JSON requests, one on each line. Their `op` is plays, hint, cube, name or eval; see docs/commands.md."""
    from backroom.study.backgammon.protocol import LONGEST_REQUEST, answer_line

    for line in _lines(sys.stdin.buffer, LONGEST_REQUEST + 1):
        if line.strip():
            print_json(answer_line(line.removeprefix(codecs.BOM_UTF8)))


def _lines(stream: BinaryIO, longest: int) -> Iterator[bytes]:
    """Cuts a line short rather than hold an endless one in memory."""
    while line := stream.readline(longest):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(longest)
        yield line
