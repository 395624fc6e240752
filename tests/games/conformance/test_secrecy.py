"""The check of secrecy is itself checked, on a card game small enough to leak on purpose."""

from random import Random

import pytest
from msgspec.structs import replace

from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.prompts import Ask, Choice, Prompt, Result, Shuffle
from backroom.core.records import Record
from backroom.games.backgammon.partnership import Partnership
from tests.games.conformance.families import family_of
from tests.games.conformance.family import Family
from tests.games.conformance.script import play_out
from tests.games.conformance.secrecy import check_secrecy


class Dealt(Event):
    cards: tuple[int | None, ...]


class Shown(Event):
    cards: tuple[int, ...]


class Hands(Record):
    cards: tuple[int, ...] = ()
    shown: bool = False


class HighCard:
    """Two players get a card each, and then both are shown."""

    def start(self, options, sitters):
        return Hands()

    def timer(self, state):
        return None

    def pending(self, state):
        if state.shown:
            return Result((0, 0))
        return Ask((Prompt("show", 0, "show", (Choice("show", "Show"),)),)) if state.cards else Shuffle(52)

    def resolve(self, state, outcome):
        return [Dealt(outcome[:2])]

    def decide(self, state, participant, answer):
        return [Shown(state.cards)]

    def evolve(self, state, event):
        return Hands(event.cards, isinstance(event, Shown))

    def view(self, state, viewer):
        return [card for holder, card in enumerate(state.cards) if state.shown or holder == viewer]

    def redact(self, event, viewer):
        cards = tuple(card if holder == viewer else None for holder, card in enumerate(event.cards))
        return replace(event, cards=cards) if isinstance(event, Dealt) else event

    def extras(self, state, participant):
        return None

    guide = extras


class LeaksInItsView(HighCard):
    def view(self, state, viewer):
        return sum(state.cards)


class LeaksInItsEvents(HighCard):
    def redact(self, event, viewer):
        return event


class HighCardFamily(Family):
    tables = check_conserved = None

    def hidden_cards(self, state, viewer):
        return set(range(52)) - set(HighCard().view(state, viewer))


def twins_compared(game):
    random = Random(1)
    return check_secrecy(play_out(game, None, 2, random), HighCardFamily(), random)


def test_a_discreet_game_passes():
    assert twins_compared(HighCard()) == 6


@pytest.mark.parametrize("game", [LeaksInItsView(), LeaksInItsEvents()])
def test_a_leak_is_found(game):
    with pytest.raises(AssertionError, match="sees a secret"):
        twins_compared(game)


def test_a_sealed_answer_that_leaks_is_found():
    class Unsealed(Partnership):
        redact = Game.redact

    game, random = Unsealed(), Random(1)
    run = play_out(game, game.read_options({"rounds": 1, "variant": "hypergammon"}), 4, random)
    with pytest.raises(AssertionError, match="sees a secret"):
        check_secrecy(run, family_of(game), random)
