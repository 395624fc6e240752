"""Knows a match again, whichever format it comes in and whichever player is put first."""

from hashlib import sha256

from backroom.study.backgammon.match import Match, MatchAction, MatchGame
from backroom.study.names import name_key


def fingerprint_of(match: Match) -> str:
    """Of the players' names and all that they did."""
    names = [name_key(name) for name in match.players]
    deeds = [
        (game.terms.variant, [_deed(game, action, names) for action in game.actions if action.kind != "hold"])
        for game in match.games
    ]
    return sha256(repr((match.length, sorted(names), deeds)).encode()).hexdigest()[:32]


def could_be_one_match(day: str, other_day: str) -> bool:
    """Two short matches between the same players can go the same way, on different days."""
    return day == other_day or not day or not other_day


def _deed(game: MatchGame, action: MatchAction, names: list[str]) -> object:
    after = action.after and str(game.seen_by(action.side, action.after))
    return names[action.player], action.kind, sorted(action.dice or ()), after
