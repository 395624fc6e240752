"""Seeded random play of any game, kept as a script that can be run again with changes."""

from dataclasses import dataclass, field

from backroom.bots.bot import random_bot
from backroom.core.events import Joined, Left, Sitter
from backroom.core.local_table import draw
from backroom.core.prompts import Answer, Ask, Chance, Result
from backroom.core.stakes import CashedOut, HousePaid, Raked, ToppedUp

LONGEST_SCRIPT = 20_000
TIMER_CHANCE = 0.1  # of its running out, at each decision


@dataclass(frozen=True)
class Drawn:
    chance: Chance
    outcome: tuple[int, ...]

    def events(self, game, state):
        return game.resolve(state, self.outcome)


@dataclass(frozen=True)
class Answered:
    participant: int
    answer: Answer

    def events(self, game, state):
        return game.decide(state, self.participant, self.answer)


@dataclass(frozen=True)
class TimedOut:
    participant: int

    def events(self, game, state):
        return game.on_timeout(state, self.participant)


@dataclass(frozen=True)
class TimerRanOut:
    def events(self, game, state):
        return game.on_timer(state)


@dataclass(frozen=True)
class SatDown:
    sitter: Sitter

    def events(self, game, state):
        return game.join(state, self.sitter)


def evolved(game, state, events):
    for event in events:
        state = game.evolve(state, event)
    return state


def chips_added(events):
    """To what the ledger holds for the table."""
    signs = {ToppedUp: 1, HousePaid: 1, CashedOut: -1, Raked: -1}
    bought = sum(event.sitter.buy_in for event in events if isinstance(event, Joined))
    return bought + sum(signs[type(event)] * event.amount for event in events if type(event) in signs)


def prompts_of(game, state):
    pending = game.pending(state)
    return pending.prompts if isinstance(pending, Ask) else ()


@dataclass
class Run:
    """`states[n]` is the state before `script[n]`, and the last is the present one."""

    game: object
    options: object
    sitters: list[Sitter]
    script: list = field(default_factory=list)
    events: list = field(default_factory=list)

    def __post_init__(self):
        self.states = [self.game.start(self.options, self.sitters)]
        self.chips = [sum(sitter.buy_in for sitter in self.sitters)]  # on the table, at each state
        self.seated = {sitter.participant: sitter.seat for sitter in self.sitters}
        self.participants = len(self.sitters)

    def make(self, move):
        events = move.events(self.game, self.states[-1])
        self.script.append(move)
        self.chips.append(self.chips[-1] + chips_added(events))
        self.events += events
        self.states.append(evolved(self.game, self.states[-1], events))
        for event in events:
            if isinstance(event, Joined):
                self.seated[event.sitter.participant] = event.sitter.seat
                self.participants += 1
            elif isinstance(event, Left):
                del self.seated[event.participant]

    def again(self, script):
        run = Run(self.game, self.options, self.sitters)
        for move in script:
            run.make(move)
        return run


def play_out(game, options, players, random, buy_in=0, unruliness=0.0):
    """`unruliness` is the chance, at each decision, of a time-out, an extra or a newcomer."""
    seats = random.sample(range(players), players)
    run = Run(
        game,
        options,
        [Sitter(participant, seat, _chips(game, options, buy_in, random)) for participant, seat in enumerate(seats)],
    )
    while not isinstance(pending := game.pending(run.states[-1]), Result):
        assert len(run.script) < LONGEST_SCRIPT, "random play does not end"
        if not isinstance(pending, Ask):
            run.make(Drawn(pending, draw(pending, random)))
        elif not pending.prompts:
            run.make(_newcomers(run, buy_in, random)[0])
        elif game.timer(run.states[-1]) and random.random() < TIMER_CHANCE:
            run.make(TimerRanOut())
        elif random.random() < unruliness:
            run.make(random.choice(_interruptions(run, pending.prompts, buy_in, random)))
        else:
            run.make(_answer(random.choice(pending.prompts), random))
    return run


def _answer(prompt, random):
    return Answered(prompt.participant, random_bot(None, prompt, random))


def _chips(game, options, buy_in, random):
    if buy_in is not None:
        return buy_in
    allowed = game.buy_in(options)
    return random.choice([allowed.least, allowed.usual, random.randint(allowed.least, allowed.usual)]) if allowed else 0


def _newcomers(run, buy_in, random):
    if not run.game.takes_newcomers(run.states[-1]):
        return []
    free = [seat for seat in range(run.game.seats[1]) if seat not in run.seated.values()]
    return [SatDown(Sitter(run.participants, seat, _chips(run.game, run.options, buy_in, random))) for seat in free[:2]]


def _interruptions(run, prompts, buy_in, random):
    extras = filter(None, (run.game.extras(run.states[-1], participant) for participant in run.seated))
    time_out = TimedOut(random.choice(prompts).participant)
    return [time_out, *(_answer(prompt, random) for prompt in extras), *_newcomers(run, buy_in, random)]
