"""Inputs that are made afresh from the run's seed."""

import tempfile
from functools import cache, cached_property
from itertools import count, zip_longest
from pathlib import Path
from random import Random

import backroom
from door_timings.rooms import Room

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]

_POOL = 1500  # positions
_A_HAND = """
variant = "NT"
players = ["Ann", "Bob"]
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = [
    "d dh p1 {}{}", "d dh p2 {}{}", "p2 cbr 200", "p1 cc", "p1 sm -", "p2 sm -", "d db {}{}{}", "d db {}", "d db {}",
]
"""


def throw(random):
    return random.randint(1, 6), random.randint(1, 6)


def plain_throw(random):
    return tuple(random.sample(range(1, 7), 2))


def doublet(random):
    return (random.randint(1, 4),) * 2  # the larger ones are often blocked


def turns_of_a_game(random):
    """Each position with its dice, and the play. One play in ten is the engine's second best, as in real games."""
    position = backroom.Position().roll(*plain_throw(random))
    while True:
        play = backroom.hint(position, plies=0)[: 1 + (random.random() < 0.1)][-1].play
        yield position, play
        if play.after.result is not None:
            return
        position = play.after.roll(*throw(random))


def match_text(random, games):
    """A session for money, as a .mat file."""
    lines, scores = [" 0 point match"], [0, 0]
    for number in range(1, games + 1):
        turns = list(turns_of_a_game(random))
        cells = [f"{position.dice[0]}{position.dice[1]}: {play}" for position, play in turns]
        lines += ["", f" Game {number}", f" {f'Ann : {scores[0]}':<42}Bob : {scores[1]}"]
        rows = zip(count(1), zip_longest(cells[::2], cells[1::2], fillvalue=""))
        lines += [f"{row:>3}) {left:<38}{right}" for row, (left, right) in rows]
        winner, points = (len(turns) - 1) % 2, -turns[-1][1].after.result
        lines.append(f"{'':<{6 + 38 * winner}}Wins {points} point{'s' * (points > 1)}")
        scores[winner] += points
    return "\n".join(lines) + "\n"


class Inputs:
    def __init__(self, seed, stack, pgx_python):
        self.seed, self.pgx_python, self._numbers = seed, pgx_python, count()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.room = cache(lambda size: stack.enter_context(Room(self.new_path(".db"), size, Random(seed))))

    def new_path(self, suffix, text=None):
        path = self.folder / f"{next(self._numbers)}{suffix}"
        if text is not None:
            path.write_text(text, encoding="utf-8")
        return path

    def position(self, random):
        """Before the throw, from one of the engine's own games."""
        return random.choice(self._positions)

    def match_file(self, random, games):
        backroom.read_match(match_text(random, games).encode()).save(path := self.new_path(".mat"))
        return path

    def hand_files(self, random, count):
        """Hands of hold'em in which both are all in."""
        return [self.new_path(".phh", _A_HAND.format(*random.sample(DECK, 9))) for _ in range(count)]

    @cached_property
    def _positions(self):
        random, found = Random(self.seed), []
        while len(found) < _POOL:
            found += [backroom.Position(position, dice=None) for position, _ in turns_of_a_game(random)]
        return found
