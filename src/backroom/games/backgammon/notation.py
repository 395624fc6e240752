"""Plays in the usual notation: `bar/22 13/9*`, `8/5(2)`, `21/16*/14`, `6/off`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from backroom.core.errors import BadInput
from backroom.games.backgammon.kernel.board import OFF, WAIT
from backroom.games.backgammon.plays import Play, Plays, Step

ENTRY = WAIT  # notation has one word for the bar and for waiting
LONGEST_PLAY = 120  # characters

Colour = Literal["white", "black"]


class Stop(NamedTuple):
    point: int
    hit: bool = False


Move = tuple[Stop, ...]
"""One man's journey: where it starts, any stops worth writing, and where it ends."""


class Spelling(NamedTuple):
    """How a notation writes a play."""

    places: Sequence[str]  # from `OFF` to `ENTRY`
    between_places: str
    between_moves: str
    before_count: str


USUAL = Spelling(("off", *map(str, range(1, ENTRY)), "bar"), "/", " ", "")


def write_play(steps: Iterable[Step], spelling: Spelling = USUAL) -> str:
    """The same text in whatever order the steps were made. No steps give an empty string."""
    journeys, hits = _join(steps)
    if hits:
        _keep_hits_in_passing(journeys, hits)
    else:
        journeys = [[journey[0], journey[-1]] for journey in journeys]
    journeys.sort(reverse=True)

    places, moves, previous = spelling.places, [], None
    for journey in journeys:
        if journey != previous:
            move, previous = places[journey[0]], journey
            for point in journey[1:]:
                move += spelling.between_places + places[point]
                if point in hits:
                    move += "*"
                    hits.remove(point)
            men = journeys.count(journey)
            moves.append(move if men == 1 else f"{move}{spelling.before_count}({men})")
    return spelling.between_moves.join(moves)


def _join(steps: Iterable[Step]) -> tuple[list[list[int]], set[int]]:
    """Steps joined into each man's journey, and the points where men were hit."""
    journeys: list[list[int]] = []
    hits = set()
    legs = [(step.source if step.source < ENTRY else ENTRY, step.target, step.hit) for step in steps]
    legs.sort(reverse=True)
    for source, target, hit in legs:
        for journey in journeys:
            if journey[-1] == source:
                journey.append(target)
                break
        else:
            journeys.append([source, target])
        if hit:
            hits.add(target)
    return journeys, hits


def _keep_hits_in_passing(journeys: list[list[int]], hits: set[int]) -> None:
    """Drops every stop on the way, but for one at each hit where no journey ends."""
    unmarked = hits - {journey[-1] for journey in journeys}
    for journey in journeys:
        journey[1:-1] = [point for point in journey[1:-1] if point in unmarked]
        unmarked.difference_update(journey[1:-1])


def read_moves(text: str) -> list[Move]:
    """The journeys that a text names, one for each man, without asking whether they are legal."""
    return split_moves(text, _read_point)


def split_moves(text: str, read_point: Callable[[str], int | None]) -> list[Move]:
    """Reads either notation, in any case and spacing, given how it names a point."""
    if len(text) > LONGEST_PLAY:
        raise BadInput(f"A play is at most {LONGEST_PLAY} characters long.")
    tidy = re.sub(r"\s*[-/–—]\s*", "/", text.lower())
    tidy = re.sub(r"\s*\(\s*([0-9])\s*\)(\*?)", r"\2(\1) ", re.sub(r"\s+\*", "*", tidy))
    moves = []
    for word in re.findall(r"[^\s,;]+", tidy):
        journey, men = (word[:-3], int(word[-2])) if re.search(r"\([1-4]\)$", word) else (word, 1)
        stops: list[Stop] = []
        for place in journey.split("/"):
            point = read_point(place.removesuffix("*"))
            if point is None or (stops and point >= stops[-1].point):
                raise BadInput(f"{word!r} is not a move from one point to a later one.")
            stops.append(Stop(point, place.endswith("*")))
        if len(stops) < 2:
            raise BadInput(f"{word!r} does not say where the man goes.")
        moves += [tuple(stops)] * men
    return moves


def _read_point(word: str) -> int | None:
    if re.fullmatch(r"[0-9]{1,2}", word) and int(word) <= ENTRY:
        return int(word)
    return {"bar": ENTRY, "b": ENTRY, "wait": ENTRY, "off": OFF, "o": OFF}.get(word)


def read_play(text: str, plays: Sequence[Play]) -> Play:
    """The one of the legal plays that a text means."""
    return find_play(read_moves(text), plays)


def find_play(moves: Sequence[Move], plays: Sequence[Play]) -> Play:
    """The legal play that makes these journeys. A hit need not be marked where it is plain without."""
    shift = _shift([(move[0].point, move[-1].point) for move in moves])
    marked = {stop.point for move in moves for stop in move if stop.hit}
    named = {stop.point for move in moves for stop in move[1:]}
    legs = sum(map(len, moves)) - len(moves)
    # A text that gives every step names every landing, so a hit elsewhere would be another route than the one written.
    found = [
        play
        for play in (plays.shifting(shift) if isinstance(plays, Plays) else plays)
        if _shift([(min(step.source, ENTRY), step.target) for step in play.steps]) == shift
        and marked <= (hits := _hits(play))
        and (legs < len(play.steps) or hits <= named)
    ]
    if not found:
        raise BadInput("That is not a legal play.")
    if len(found) > 1:
        found = [play for play in found if _hits(play) <= named] or found
        most_hits = max(len(_hits(play) & named) for play in found)
        found = [play for play in found if len(_hits(play) & named) == most_hits]
    if len(found) > 1:
        raise BadInput(f"That play could be {' or '.join(write_play(play.steps) for play in found)}.")
    return found[0]


def _hits(play: Play) -> set[int]:
    return {step.target for step in play.steps if step.hit}


def _shift(journeys: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The men that each point gains or loses."""
    change: dict[int, int] = defaultdict(int)
    for source, target in journeys:
        change[source] -= 1
        change[target] += 1
    return {point: men for point, men in change.items() if men}


def _spelling(own: str, far: str) -> Spelling:
    points = [f"{own}{number}" for number in range(1, 13)] + [f"{far}{number}" for number in range(12, 0, -1)]
    return Spelling(("off", *points, "bar"), "-", ", ", " ")


_SPELLINGS = {"white": _spelling("W", "B"), "black": _spelling("B", "W")}


def write_scarne(steps: Iterable[Step], mover: Colour) -> str:
    return write_play(steps, _SPELLINGS[mover])


def read_scarne_moves(text: str, mover: Colour) -> list[Move]:
    return split_moves(text, {name.lower(): place for place, name in enumerate(_SPELLINGS[mover].places)}.get)


def read_scarne(text: str, mover: Colour, plays: Sequence[Play]) -> Play:
    """The one of the legal plays that a text means."""
    return find_play(read_scarne_moves(text, mover), plays)


def read_either_notation(text: str, mover: Colour, plays: Sequence[Play]) -> Play:
    is_scarnes = re.search(r"[wb][0-9]", text, re.IGNORECASE)
    return read_scarne(text, mover, plays) if is_scarnes else read_play(text, plays)
