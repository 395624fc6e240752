"""A play as single steps: which may come next and why others may not, the guide for a page, and the check of a path."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from backroom.core.errors import Refusal
from backroom.core.records import Record
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.board.turns import plays_by_id, stage_due
from backroom.games.backgammon.kernel import step_graph
from backroom.games.backgammon.kernel.bans import Ban
from backroom.games.backgammon.kernel.board import BAR, OFF, PLANES, WAIT
from backroom.games.backgammon.kernel.board import Board as Planes
from backroom.games.backgammon.kernel.flags import HIT_MEN_WAIT, PINS
from backroom.games.backgammon.kernel.step_graph import DICE, DIE_BITS, DIE_MASK, END, HITS, PLAY, REFUSED, VALUE_SHIFT
from backroom.games.backgammon.kernel.steps import Objection
from backroom.games.backgammon.plays import HITTING_STEPS, PLAIN_STEPS, Step
from backroom.games.backgammon.position import side_texts

MOST_STEPS, HIGHER_DIE = "most-steps", "higher-die"

SENTENCES: Mapping[str, str] = {
    "no-man": "You have no man there.",
    "pinned": "A pinned man cannot move until every man on top of it has left.",
    "bar-first": "A man on the bar must enter before any other man moves.",
    "enter-two-first": "Two men must enter before any man on the board moves.",
    "first-man-not-past": "No second man may leave the 24-point until the first has gone far enough round the board.",
    "one-from-head": "Only one man may leave the 24-point in a play; two, if all are there, with 3-3, 4-4 or 6-6.",
    "exact-only": "With every man home, a die can only bear off a man from exactly that point.",
    "closed": "That point is closed: the opponent holds it.",
    "no-right-to-hit": "You may not hit until one of your men has reached your home board.",
    "not-all-home": "Every man must be home before any is borne off.",
    "bear-off-while-pinned": "You may not bear off while one of your men is pinned.",
    "higher-man": "A larger die bears off only from the highest point that you occupy.",
    "opponents-quarter": "A play may not end with all five points from 11 to 7 held: one stays open for the opponent.",
    "own-quarter": "A play may not end with all six points from 24 to 19 held.",
    "wall": "A play may not end with six points in a row right in front of all fifteen enemy men.",
    "trap": "A play may not end with six points in a row unless an enemy man is past them.",
    MOST_STEPS: "A play must use as many dice as possible, and that way would leave one unplayed.",
    HIGHER_DIE: "When either die can be played but not both, it must be the higher.",
}

Midway = tuple[Planes, tuple[int, ...], int]
"""Part of the way through a play: the men, the dice still to play, and its node in the graph."""

_STEP = re.compile(r"([0-9]{1,2})/([0-9]{1,2})/([1-6])")


def code_of(rule: Objection | Ban) -> str:
    return rule.name.lower().replace("_", "-")


_CODES = {  # by the graph's number for the reason
    **{rule.value: code_of(rule) for rule in Objection},
    **{step_graph.FIRST_BAN + rule.value: code_of(rule) for rule in Ban},
    step_graph.MOST_STEPS: MOST_STEPS,
    step_graph.HIGHER_DIE: HIGHER_DIE,
}


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.graph = step_graph.new_graph()


_scratch = _Scratch()


class StepOrders:
    """The graph of the steps that lead to a legal play."""

    def __init__(self, board: Board) -> None:
        named, (nodes, pairings, slots) = plays_by_id(board), _scratch.graph
        rules, before, stage = board.terms.rules.code, board.seen_by(board.turn).board, stage_due(board).code
        count, self.reasons = step_graph.build_graph(rules, before, stage, named.plays.rows, nodes, pairings, slots)
        self.nodes, self.pairings = nodes[:count].copy(), pairings[: nodes[count - 1, END]].copy()
        self.choices = named.choices

    @property
    def start(self) -> Midway:
        return self.midway(0)

    def midway(self, node: int) -> Midway:
        row = self.nodes[node].tolist()
        return tuple(row[:PLANES]), _unpack_dice(row[DICE]), node

    def choice_at(self, midway: Midway) -> str | None:
        play = self.nodes[midway[2], PLAY]
        return self.choices[play].id if play >= 0 else None

    def steps_from(self, midway: Midway) -> list[tuple[Step, Midway]]:
        allowed = (pairing for pairing in self.pairings_at(midway[2]) if not pairing & REFUSED)
        return [(_step_of(pairing), self.midway(pairing >> VALUE_SHIFT)) for pairing in allowed]

    def pairings_at(self, node: int) -> list[int]:
        pairings: list[int] = self.pairings[self.nodes[node - 1, END] if node else 0 : self.nodes[node, END]].tolist()
        return pairings


def _step_of(pairing: int) -> Step:
    return (HITTING_STEPS if pairing & HITS else PLAIN_STEPS)[pairing % REFUSED]


@cache
def _unpack_dice(packed: int) -> tuple[int, ...]:
    return (packed & DIE_MASK, *_unpack_dice(packed >> DIE_BITS)) if packed else ()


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


class PackedGuide(Record):
    """The same graph for the room's own pages, at a fifth of the size. They work each position out from the steps."""

    prompt: str
    pairings: list[int]  # as `kernel/step_graph.py` packs them
    ends: list[int]  # by node, where its pairings end
    choices: list[str | None]  # by node
    reasons: dict[int, str]
    hit_goes_to: int | None  # none where a lone man is pinned instead


def packed_guide_to(board: Board, prompt: str, prefix: str = "") -> PackedGuide:
    """`prefix` goes before each play to make its choice's id."""
    ways, rules = StepOrders(board), board.terms.rules.code
    return PackedGuide(
        prompt,
        ways.pairings.tolist(),
        ways.nodes[:, END].tolist(),
        [prefix + ways.choices[play].id if play >= 0 else None for play in ways.nodes[:, PLAY].tolist()],
        _sentences_of(ways.reasons),
        None if rules & PINS else WAIT if rules & HIT_MEN_WAIT else BAR,
    )


@cache
def _sentences_of(mask: int) -> dict[int, str]:
    return {number: SENTENCES[code] for number, code in _CODES.items() if mask >> number & 1}


@lru_cache(maxsize=8)  # so that asking again and again for a large one costs little
def guide_to(board: Board, prompt: str, prefix: str = "") -> Guide:
    ways = StepOrders(board)
    codes = sorted(_CODES[number] for number in _sentences_of(ways.reasons))
    return Guide(prompt, tuple(_spell_out(ways, board.turn, prefix)), {code: SENTENCES[code] for code in codes})


def _spell_out(ways: StepOrders, side_0: int, prefix: str) -> Iterator[Node]:
    pairings, first = ways.pairings.tolist(), 0
    for row in ways.nodes.tolist():
        texts, own, first = side_texts(row[:PLANES]), pairings[first : row[END]], row[END]
        yield Node(
            f"{texts[side_0]} | {texts[1 - side_0]}",
            tuple([_edge(pairing) for pairing in own if not pairing & REFUSED]),
            tuple([_refused_step(pairing) for pairing in own if pairing & REFUSED]),
            prefix + ways.choices[row[PLAY]].id if row[PLAY] >= 0 else None,
        )


def _edge(pairing: int) -> Edge:
    step = _step_of(pairing)
    return Edge(step.source, step.target, step.die, step.hit, pairing >> VALUE_SHIFT)


@cache
def _refused_step(pairing: int) -> RefusedStep:
    step = _step_of(pairing)
    return RefusedStep(step.source, step.die, _CODES[pairing >> VALUE_SHIFT])


def steps_made(board: Board, choice: str, path: Sequence[str] | None) -> tuple[Step, ...]:
    """The steps of a legal play: in the order of `path`, or with no path in some order that can be played."""
    if path is None:
        return plays_by_id(board)[choice].steps
    ways, node, steps = StepOrders(board), 0, []
    for text in path:
        pairing = _follow(ways, node, text)
        node = pairing >> VALUE_SHIFT
        steps.append(_step_of(pairing))
    if ways.choice_at(ways.midway(node)) != choice:
        raise Refusal(f"The path does not make the play {choice}.")
    return tuple(steps)


def _follow(ways: StepOrders, node: int, text: str) -> int:
    """The pairing that the text names."""
    match = _STEP.fullmatch(text)
    if not match or not OFF < int(match[1]) <= BAR:
        raise Refusal(f"{text[:20]!r} is not a step; write source/target/die in numbers, as in 13/8/5.")
    source, target, die = map(int, match.groups())
    if die not in _unpack_dice(int(ways.nodes[node, DICE])):
        raise Refusal(f"There is no {die} left to play.")
    for pairing in ways.pairings_at(node):
        step = _step_of(pairing)
        if step.source == source and step.die == die:
            if pairing & REFUSED:
                raise Refusal(SENTENCES[_CODES[pairing >> VALUE_SHIFT]])
            if step.target != target:
                raise Refusal(f"A {die} does not take a man from {source} to {target}.")
            return pairing
    raise Refusal(SENTENCES[code_of(Objection.NO_MAN)])
