"""Finds one player's hands in PHH files, for a review."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.games.poker import events
from backroom.games.poker.variants import Seat
from backroom.study.names import name_key, printable
from backroom.study.poker.phh import UNKNOWN, PhhHand, in_chips, load_tables, read_hand, read_tables
from backroom.study.poker.phh_replay import WholeReplay, replay_whole
from backroom.study.poker.sitting import PlayedHand

_NAMES_LISTED = 12
_BY_PLACE = re.compile(r"p([1-9][0-9]?)")


class FileHand(Record):
    source: str  # the file, with the heading if it has many hands
    hand: PlayedHand


class PlayersHands(Record):
    player: str
    hands: tuple[FileHand, ...]
    skipped: tuple[str, ...]  # each says which hand, and why


class _Read(Record):
    source: str
    names: tuple[str, ...]
    rake: int
    replayed: WholeReplay

    def is_known(self, seat: Seat) -> bool:
        return bool(self.replayed.holes[seat]) and UNKNOWN not in self.replayed.holes[seat]

    def seat_of(self, player: str) -> Seat | None:
        folded = list(map(name_key, self.names))
        for names, wanted in ((self.names, player), (folded, name_key(player))):
            if wanted in names:
                return names.index(wanted)
        place = _BY_PLACE.fullmatch(player)
        return int(place[1]) - 1 if place and int(place[1]) <= len(self.names) else None


def hands_of(files: Iterable[Path | bytes], player: str | None) -> PlayersHands:
    """With no name, it is the one player whose own cards are given. One bad hand does not stop the rest."""
    read, skipped = [], []
    for source, fields in _tables(files):
        try:
            read.append(_read(source, fields))
        except BadInput as error:
            skipped.append(f"{source}: {error}")
    if not read:
        raise BadInput(skipped[0] if skipped else "There is no hand to review.")
    player = _only_player(read) if player is None else player.strip()
    seated = [(each, seat) for each in read if (seat := each.seat_of(player)) is not None]
    if not seated:
        raise BadInput(f"Nobody called {player[:40]!r} is in these hands. The players are {_listed(read)}.")
    hands: list[FileHand] = []
    for each, seat in seated:
        if each.is_known(seat):
            start, end, hole = each.replayed.start, each.replayed.end, each.replayed.holes[seat]
            hand = PlayedHand(len(hands) + 1, start, end, seat, hole, each.rake)
            hands.append(FileHand(each.source, hand))
        else:
            skipped.append(f"{each.source}: The player's cards are not given.")
    if not hands:
        raise BadInput(f"None of these hands gives the cards of {player[:40]!r}.")
    return PlayersHands(player, tuple(hands), tuple(skipped))


def _tables(files: Iterable[Path | bytes]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for number, file in enumerate(files, 1):
        name = f"File {number}" if isinstance(file, bytes) else printable(str(file))
        try:
            tables = read_tables(file) if isinstance(file, bytes) else load_tables(file)
        except BadInput as error:
            raise BadInput(f"{name}: {error}") from None
        yield from ((name if heading is None else f"{name} [{heading[:40]}]", each) for heading, each in tables.items())


def _read(source: str, fields: Mapping[str, Any]) -> _Read:
    hand = read_hand(fields)
    replayed, names = replay_whole(hand), fields.get("players")
    if replayed.outcome.unfinished:
        raise BadInput("The hand stops before its end.")
    if UNKNOWN in replayed.end.board:
        raise BadInput("A card of the board is not given.")
    if not replayed.start.terms.big_blind:
        raise BadInput("A review needs a big blind, and this hand has none.")
    if not isinstance(names, list) or len(names) != len(replayed.holes):
        names = [f"p{place + 1}" for place in range(len(replayed.holes))]
    rake = in_chips(hand.rake, hand.decimals(), "_rake")
    return _Read(source, tuple(map(str, names)), rake, _with_true_big_blind(hand, replayed))


def _with_true_big_blind(hand: PhhHand, replayed: WholeReplay) -> WholeReplay:
    """A replay takes a straddle for the big blind, but a review counts in the table's own."""
    start, straddle = replayed.start, replayed.start.terms.big_blind
    blinds = [in_chips(each, hand.decimals(), "a blind") if each > 0 else 0 for each in hand.blinds_or_straddles]
    posted = sorted(filter(None, blinds))
    # With a dead small blind there are only two, and the least bet tells which is the big one.
    big = posted[1] if len(posted) > 2 else start.terms.small_bet
    if len(blinds) < 3 or big not in posted or big == straddle:
        return replayed
    start = replace(start, terms=replace(start.terms, big_blind=big))
    if straddle == 2 * big:  # as at the room's tables
        start = start.evolve(events.Posted(start.positions.big_blind, "straddle", 0, straddle))
        start = replace(start, positions=replace(start.positions, big_blind=blinds.index(big)))
    return replace(replayed, start=start, end=replace(replayed.end, terms=start.terms))


def _only_player(read: list[_Read]) -> str:
    known = [{name for seat, name in enumerate(each.names) if each.is_known(seat)} for each in read]
    always = set.intersection(*filter(None, known)) if any(known) else set()
    # One who sat down late, or went out early, is not in every hand of his own export.
    unshown = {
        name
        for each in read
        for seat, name in enumerate(each.names)
        if each.is_known(seat) and not each.replayed.end.at(seat).shown
    }
    for found in (always, unshown):
        if len(found) == 1:
            return found.pop()
    raise BadInput(f"Say whose hands to review. The players are {_listed(read)}.")


def _listed(read: list[_Read]) -> str:
    names = list(dict.fromkeys(name for each in read for name in each.names))
    return ", ".join(repr(name[:40]) for name in names[:_NAMES_LISTED]) + " and others" * (len(names) > _NAMES_LISTED)
