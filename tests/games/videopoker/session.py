"""A session at a machine whose cards are chosen."""

from backroom.core.events import Sitter
from backroom.core.prompts import Answer
from backroom.games.videopoker.game import VideoPoker

GAME = VideoPoker()


class Session:
    def __init__(self, chips=1000, **options):
        self.state, self.events = GAME.start(GAME.read_options(options), [Sitter(0, 0, chips)]), []

    def apply(self, events):
        for event in events:
            self.state = GAME.evolve(self.state, event)
            self.events.append(event)
        return self

    def answer(self, choice, amount=None):
        return self.apply(GAME.decide(self.state, 0, Answer(choice, amount)))

    def deal(self, coins, cards):
        self.answer(f"bet-{coins}")
        return self.apply(GAME.resolve(self.state, tuple(map(self.state.machine.deck.number, cards.split()))))

    @property
    def view(self):
        return GAME.view(self.state, 0)

    @property
    def choices(self):
        return [choice.id for choice in GAME.pending(self.state).prompts[0].choices]
