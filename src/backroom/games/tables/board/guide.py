"""The graph of single steps that leads a page to a legal play, so that the page needs no rules."""

from backroom.core.records import Record
from backroom.games.tables.board.choices import plays_by_id, stage_due
from backroom.games.tables.board.reasons import HIGHER_DIE, MOST_STEPS, SENTENCES, code_of
from backroom.games.tables.board.state import Board
from backroom.games.tables.kernel.board import BAR, OFF
from backroom.games.tables.plays import Step, ban_on, legal_steps, objection_to
from backroom.games.tables.position import Position


class Edge(Record, array_like=True):
    source: int
    target: int
    die: int
    hit: bool
    node: int


class RefusedStep(Record, array_like=True):
    source: int
    die: int
    code: str


class Node(Record):
    position: str  # side 0 first
    steps: tuple[Edge, ...]
    refused: tuple[RefusedStep, ...]  # every other pairing of a man with a die that is left
    choice: str | None  # the play that is complete here


class Guide(Record):
    prompt: str
    nodes: tuple[Node, ...]  # the first is the start
    reasons: dict[str, str]  # a sentence for each code in use


class Midway(Record):
    """Part of the way through a play."""

    position: Position
    dice: tuple[int, ...]  # still to play

    def after(self, die: int, position: Position) -> "Midway":
        used = self.dice.index(die)
        return Midway(position, self.dice[:used] + self.dice[used + 1 :])


class Ways:
    """Every order of steps for the stage that is due, and whether it ends in a legal play."""

    def __init__(self, board: Board) -> None:
        self._rules, self._stage = board.terms.rules, stage_due(board)
        self.start = Midway(board.seen_by(board.turn), self._stage.dice)
        plays = plays_by_id(board)
        self._choices = {play.after: choice for choice, play in plays.items()}
        self._dice_to_spare = self._stage.steps - max(len(play.steps) for play in plays.values())
        self._steps: dict[Midway, list[tuple[Step, Midway]]] = {}
        self._leads_on: dict[Midway, bool] = {}

    def choice_at(self, midway: Midway) -> str | None:
        complete = len(midway.dice) == self._dice_to_spare or midway.position.men(OFF) == self._rules.variant.men
        return self._choices.get(midway.position) if complete else None

    def steps_from(self, midway: Midway) -> list[tuple[Step, Midway]]:
        """Those that lead to a legal play."""
        return [(step, after) for step, after in self._single_steps(midway) if self._leads_to_a_play(after)]

    def reason_against(self, midway: Midway, source: int, die: int) -> str:
        """The code for a step that `steps_from` leaves out."""
        for step, after in self._single_steps(midway):
            if (step.source, step.die) == (source, die):
                plays_one = self._dice_to_spare == 1 and midway == self.start and die < self._stage.high
                return self._ban_beyond(after) or (HIGHER_DIE if plays_one else MOST_STEPS)
        return code_of(objection_to(self._rules, self.start.position, self._stage, midway.position, source, die))

    def _single_steps(self, midway: Midway) -> list[tuple[Step, Midway]]:
        if midway not in self._steps:
            self._steps[midway] = [
                (play.steps[0], midway.after(die, play.after))
                for die in dict.fromkeys(midway.dice)
                for play in legal_steps(self._rules, self.start.position, self._stage, midway.position, die)
            ]
        return self._steps[midway]

    def _leads_to_a_play(self, midway: Midway) -> bool:
        if midway not in self._leads_on:
            self._leads_on[midway] = self.choice_at(midway) is not None or bool(self.steps_from(midway))
        return self._leads_on[midway]

    def _ban_beyond(self, midway: Midway) -> str | None:
        """A ban that spoils a way on from here which is otherwise long enough."""
        if len(midway.dice) <= self._dice_to_spare and (ban := ban_on(self._rules, midway.position)):
            return code_of(ban)
        return next(filter(None, (self._ban_beyond(after) for _, after in self._single_steps(midway))), None)


def guide_to(board: Board, prompt: str, prefix: str = "") -> Guide:
    """`prefix` goes before each play to make its choice's id."""
    ways = Ways(board)
    queue, numbers = [ways.start], {ways.start: 0}
    nodes = []
    for midway in queue:
        edges = []
        for step, after in ways.steps_from(midway):
            if after not in numbers:
                numbers[after] = len(queue)
                queue.append(after)
            edges.append(Edge(step.source, step.target, step.die, step.hit, numbers[after]))
        choice = ways.choice_at(midway)
        refused = _refused(ways, midway, edges)
        nodes.append(Node(board.text_of(midway.position), tuple(edges), refused, choice and prefix + choice))
    codes = sorted({step.code for node in nodes for step in node.refused})
    return Guide(prompt, tuple(nodes), {code: SENTENCES[code] for code in codes})


def _refused(ways: Ways, midway: Midway, edges: list[Edge]) -> tuple[RefusedStep, ...]:
    allowed = {(edge.source, edge.die) for edge in edges}
    return tuple(
        RefusedStep(source, die, ways.reason_against(midway, source, die))
        for die in dict.fromkeys(midway.dice)
        for source in range(BAR, OFF, -1)
        if midway.position.men(source) and (source, die) not in allowed
    )
