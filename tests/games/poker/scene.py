"""A poker table whose cards and stacks a test chooses."""

from backroom.core.events import Sitter
from backroom.core.prompts import Answer, Ask, Shuffle
from backroom.games.cards import STANDARD_DECK, read_cards
from backroom.games.poker.variants import VARIANTS
from backroom.games.registry import GAMES

DRY_BOARD = "2c 7d 9h Js 3s"


class Scene:
    """Participant n has seat n. The first button is seat 0, and the blinds are 50 and 100."""

    def __init__(self, *stacks, game="holdem", seats=None, rake=None, **options):
        self.game = GAMES[game]
        options = self.game.read_options(options)
        options = self.game.with_rake(options, rake) if rake else options
        seats = seats or range(len(stacks))
        self.state = self.game.start(options, [Sitter(n, seats[n], chips) for n, chips in enumerate(stacks)])
        self.events = []

    def apply(self, events):
        self.state = self.state.after(events)
        self.events += events
        return self

    def deal(self, hands="", board=DRY_BOARD):
        """`hands` are by participant, between bars. Whoever is asked goes on, and the broke sit out."""
        for prompt in self.prompts:
            self.do(prompt.participant, prompt.choices[-1].id)
        assert isinstance(self.game.pending(self.state), Shuffle)
        start = self.game.resolve(self.state, range(52))[0]
        wanted, size = dict(enumerate(map(read_cards, hands.split("|")))), VARIANTS[start.terms.variant].hole_cards
        spare = [card for card in STANDARD_DECK.cards if card not in read_cards(hands.replace("|", " ") + " " + board)]
        deck = []
        for stack in start.stacks:
            deck += wanted.get(stack.participant) or [spare.pop() for _ in range(size)]
        deck += [*read_cards(board), *spare]
        return self.apply(self.game.resolve(self.state, tuple(map(STANDARD_DECK.number, deck))))

    def do(self, participant, choice, amount=None):
        return self.apply(self.game.decide(self.state, participant, Answer(choice, amount)))

    def play(self, *moves):
        """In turn. A number raises to it."""
        for move in moves:
            self.do(self.turn, *(("raise", move) if isinstance(move, int) else (move,)))
        return self

    def check_down(self):
        while self.state.running:
            self.play("check" if "check" in self.choices else "call")
        return self

    def fold_round(self):
        while self.state.running:
            self.play(self.prompts[0].choices[0].id)
        return self

    def join(self, seat, chips=10_000):
        return self.apply(self.game.join(self.state, Sitter(len(self.state.gains), seat, chips)))

    def time_out(self):
        return self.apply(self.game.on_timeout(self.state, self.turn))

    def time_is_up(self):
        return self.apply(self.game.on_timer(self.state))

    def close(self):
        return self.apply(self.game.close(self.state))

    def view(self, viewer=None):
        return self.game.view(self.state, viewer)

    def extras(self, participant):
        return {choice.id: choice for choice in self.game.extras(self.state, participant).choices}

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def prompts(self):
        pending = self.game.pending(self.state)
        return pending.prompts if isinstance(pending, Ask) else ()

    @property
    def timer(self):
        return self.game.timer(self.state)

    @property
    def turn(self):
        return self.prompts[0].participant

    @property
    def choices(self):
        return {choice.id: choice for choice in self.prompts[0].choices}

    @property
    def span(self):
        choice = self.choices.get("raise")
        return choice and (choice.min, choice.max)

    @property
    def stacks(self):
        return [each.stack for each in self.view().players]

    @property
    def scores(self):
        return self.game.pending(self.state).scores
