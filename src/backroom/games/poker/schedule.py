"""Reads a sit-and-go's levels by the clock as a host writes them: `25/50 15m, 50/100 ante 10 15m, break 10m`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.core.stakes import CHIP, chips_text, read_chips

LONGEST_SCHEDULE = 4000  # characters
MOST_LEVELS = 60
LONGEST_SECONDS = 24 * 3600  # of one level or break
HIGHEST_BLIND = 10**6 * CHIP

_SEPARATOR = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")  # but not the comma in 1,000
_AMOUNT = r"([0-9][0-9,.]*)"
_TIME = r"(?:(?: for)? ([0-9]{1,6}(?:\.[0-9]{1,2})?) ?(?:(s)(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|(h)(?:ours?)?)?)?"
_LEVEL = re.compile(rf"(?:level [0-9]+:? )?{_AMOUNT} ?/ ?{_AMOUNT}(?:(?: ?/ ?| ante ){_AMOUNT})?{_TIME}")
_BREAK = re.compile(f"break{_TIME}")


class Level(Record):
    small_blind: int
    big_blind: int
    ante: int
    seconds: int  # but the last level goes on to the end
    break_after: int = 0  # seconds


@lru_cache(maxsize=1024)  # every view asks again
def read_schedule(text: str) -> tuple[Level, ...]:
    """Amounts are chips. A level that gives no time lasts as long as the one before."""
    parts = [" ".join(part.split()) for part in _SEPARATOR.split(text) if part.strip()]
    levels: list[Level] = []
    for number, part in enumerate(parts, 1):
        is_break = part.lower().startswith("break")
        try:
            (_add_break if is_break else _add_level)(levels, part.lower(), is_last=number == len(parts))
        except BadInput as fault:
            which = f"the break after level {len(levels)}" if levels else "the first break"
            where = which if is_break else f"level {len(levels) + 1}"
            raise BadInput(f"In the schedule, {where} will not do. {fault}") from None
    return tuple(levels)


def _add_level(levels: list[Level], part: str, *, is_last: bool) -> None:
    found = _LEVEL.fullmatch(part)
    if found is None:
        raise BadInput(f"Write it in figures, as in 25/50 15m or 50/100/10 15m, and not as {part[:40]!r}.")
    small, big, ante = (read_chips(amount or "0") for amount in found.group(1, 2, 3))
    if len(levels) == MOST_LEVELS:
        raise BadInput(f"There may be {MOST_LEVELS} levels.")
    if max(big, ante) > HIGHEST_BLIND:
        raise BadInput(f"A blind or ante is at most {chips_text(HIGHEST_BLIND)}.")
    if not 0 < small <= big:
        raise BadInput("The small blind must be above 0, and no more than the big blind.")
    if levels and big < levels[-1].big_blind:
        raise BadInput(f"Its big blind is below the {chips_text(levels[-1].big_blind)} of the level before.")
    seconds = _seconds(*found.group(4, 5, 6)) if found[4] else levels[-1].seconds if levels else 0
    if not seconds and not is_last:
        raise BadInput("Say how long it lasts, as in 25/50 15m.")
    levels.append(Level(small, big, ante, seconds))


def _add_break(levels: list[Level], part: str, *, is_last: bool) -> None:
    found = _BREAK.fullmatch(part)
    if found is None or not found[1]:
        raise BadInput("Say how long it lasts, as in break 10m.")
    if is_last or not levels or levels[-1].break_after:
        raise BadInput("A break must come between two levels.")
    levels[-1] = replace(levels[-1], break_after=_seconds(*found.groups()))


def _seconds(figure: str, in_seconds: str | None, in_hours: str | None) -> int:
    seconds = round(float(figure) * (1 if in_seconds else 3600 if in_hours else 60))
    if not 0 < seconds <= LONGEST_SECONDS:
        raise BadInput("It must last from a second to 24 hours.")
    return seconds
