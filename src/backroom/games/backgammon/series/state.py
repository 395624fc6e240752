"""The state that every kind of table keeps, and how the events that they share change it."""

from collections.abc import Sequence
from typing import Generic, Self, TypedDict, TypeVar

from msgspec.structs import replace

from backroom.core.events import Event, Participant, Sitter
from backroom.core.prompts import Choice, Prompt
from backroom.core.records import Record
from backroom.core.stakes import Rake, chips_text
from backroom.games.backgammon.board.cube import CubeHeld, Doubled, Offer
from backroom.games.backgammon.board.events import BoardEvent, GameStarted, Played, Thrown
from backroom.games.backgammon.board.results import Verdict
from backroom.games.backgammon.board.state import Board, evolve_board
from backroom.games.backgammon.options import BoardOptions
from backroom.games.backgammon.series.events import (
    GameEnded,
    ResignationOffered,
    ResignationRefused,
    SidesDrawn,
    TableEnded,
    WentOn,
)
from backroom.games.backgammon.series.purse import Debt, Purse
from backroom.games.backgammon.terms import Side, Terms
from backroom.games.backgammon.variants import Variant

Item = TypeVar("Item")


class TableState(Record, kw_only=True):
    sitters: tuple[Sitter, ...]  # in the order of their seats
    scores: tuple[int, ...]  # by participant
    boards: tuple[Board, ...]
    rounds: int = 0  # the games after which the table ends, if any
    set_up: str | None = None  # the first game's position, if not the usual one
    usual_side: Side | None = None  # where set-ups differ, who gets the usual one next; they swap each game
    started: int = 0  # games
    finished: int = 0
    moment: int = 0  # rises whenever a question could come again, so that no prompt's id does
    spoken: tuple[Participant, ...] = ()  # who has doubled or declined to, this turn
    offer: Offer | None = None
    refused: tuple[int, ...] = (0, 0)  # by side, the multiple last offered since men moved
    last_game: GameEnded | None = None
    waiting: tuple[Participant, ...] = ()  # who has yet to go on to the next game
    over: bool = False
    purse: Purse | None = None  # where there is a stake

    @property
    def result(self) -> tuple[int, ...]:
        return self.purse.winnings if self.purse else self.scores

    @property
    def board(self) -> Board:
        return self.boards[0]

    @property
    def in_play(self) -> bool:
        return self.started > self.finished and not self.over

    @property
    def participants(self) -> tuple[Participant, ...]:
        return tuple(sitter.participant for sitter in self.sitters)

    def board_of(self, player: Participant) -> Board:
        return next(board for board in self.boards if player in board.players)

    def prompt(self, participant: Participant, kind: str, choices: Sequence[Choice], topic: str = "") -> Prompt:
        """`topic` tells apart questions of one kind that can be put to him at one moment."""
        return Prompt(f"{kind}{topic}-{self.moment}-{participant}", participant, kind, tuple(choices), kind == "play")

    @property
    def pays_by_the_point(self) -> bool:
        return self.purse is not None

    def loss_words(self, debts: Sequence[Debt]) -> str:
        """Of one payer's debts, such as "2 points, which costs you 10.00 chips". The stacks may cap the sum."""
        words = _points_words(sum(debt.points for debt in debts))
        if self.purse and self.pays_by_the_point and debts:
            return f"{words}, which costs you {chips_text(self.purse.cost_to(debts[0].payer, debts))} chips"
        return words

    def points_label(self, points: int) -> str:
        """For a button, where a bare number would be taken for chips if the table has them."""
        return _points_words(points) if self.purse else str(points)

    def gain_label(self, winner: Participant, points: int, debts: Sequence[Debt]) -> str:
        """Such as "2 points (9.50 chips)", which is what the stacks and the rake leave him."""
        if self.purse and self.pays_by_the_point:
            return f"{_points_words(points)} ({chips_text(-self.purse.cost_to(winner, debts))} chips)"
        return self.points_label(points)

    def cost_in_chips(self, debts: Sequence[Debt]) -> str | None:
        """For an ordinary answer, such as a drop, which is confirmed only where it moves chips."""
        return f"You lose {self.loss_words(debts)}." if self.pays_by_the_point else None

    def owed_across(self, loser: Participant, points: int) -> list[Debt]:
        """To his opponent on his own board."""
        players = self.board_of(loser).players
        return [Debt(loser, players[1 - players.index(loser)], points)]

    @property
    def variant(self) -> Variant:
        return self.board.terms.rules.variant

    @property
    def needs_sides_drawn(self) -> bool:
        one, other = self.variant.start.split(" | ")
        return one != other and self.usual_side is None and (self.started > 0 or self.set_up is None)

    def next_position(self, variant: Variant, board: int = 0) -> str:
        """Where the next game starts. Set-ups that differ alternate from board to board, as colours do."""
        if self.started == 0 and self.set_up is not None:
            return self.set_up
        set_ups = variant.start.split(" | ")
        return " | ".join(set_ups if (self.usual_side or 0) == board % 2 else reversed(set_ups))

    def game_ended(self, verdict: Verdict, points: int, gains: Sequence[int]) -> GameEnded:
        """The end of the present game, whose `gains` are not yet in the scores."""
        scores = tuple(score + gain for score, gain in zip(self.scores, gains, strict=True))
        return GameEnded(self.started, verdict.winner, verdict.how, verdict.multiple, points, tuple(gains), scores)

    def evolve(self, event: Event) -> Self:
        state = self._evolve_table(event)
        if self.purse:
            state = replace(state, purse=self.purse.evolve(event, self.debts_from(event)))
        if not isinstance(event, BoardEvent):
            return state
        board = evolve_board(self.boards[event.board], event)
        return replace(state, boards=with_item(self.boards, event.board, board))

    def debts_from(self, event: Event) -> Sequence[Debt]:
        """A game is settled across each board."""
        if not isinstance(event, GameEnded):
            return ()
        return [Debt(*board.players, event.gains[board.players[1]]) for board in self.boards]

    def _evolve_table(self, event: Event) -> Self:
        match event:
            case Thrown():
                return replace(self, moment=self.moment + 1, spoken=())
            case Played():
                return replace(self, moment=self.moment + 1, refused=(0, 0))
            case CubeHeld() | Doubled():
                return replace(self, spoken=(*self.spoken, event.participant))
            case SidesDrawn():
                return replace(self, usual_side=event.winner)
            case GameStarted():
                return replace(self, started=event.number, spoken=(), refused=(0, 0))
            case ResignationOffered():
                offer = Offer("resignation", event.side, event.multiple)
                refused = with_item(self.refused, event.side, event.multiple)
                return replace(self, moment=self.moment + 1, offer=offer, refused=refused)
            case ResignationRefused():
                return replace(self, offer=None)
            case GameEnded():
                return replace(
                    self._cleared(),
                    moment=self.moment + 1,
                    finished=event.number,
                    scores=event.scores,
                    last_game=event,
                    waiting=self.participants,
                    usual_side=None if self.usual_side is None else 1 - self.usual_side,
                )
            case WentOn():
                return replace(self, waiting=without(self.waiting, event.participant))
            case TableEnded():
                return replace(self._cleared(), over=True, scores=event.scores, waiting=())
        return self

    def _cleared(self) -> Self:
        boards = tuple(replace(board, due="nothing", dice=None, stage=None) for board in self.boards)
        return replace(self, boards=boards, offer=None)


class Opening(TypedDict):
    sitters: tuple[Sitter, ...]
    scores: tuple[int, ...]
    boards: tuple[Board, ...]
    rounds: int
    set_up: str | None
    purse: Purse | None


def opening_state(
    sitters: Sequence[Sitter], terms: Terms, options: BoardOptions, rounds: int, boards: int = 1
) -> Opening:
    """The fields of a state before its first game. The boards are laid out, so that there is something to see."""
    seated, position = by_seat(sitters), options.position or terms.rules.variant.start
    stacks = tuple(sitter.buy_in for sitter in sorted(sitters, key=lambda sitter: sitter.participant))
    pairs = [(seated[2 * index].participant, seated[2 * index + 1].participant) for index in range(boards)]
    return Opening(
        sitters=seated,
        scores=(0,) * (1 + max(sitter.participant for sitter in sitters)),
        boards=tuple(Board(terms, position, players, index, white=index % 2) for index, players in enumerate(pairs)),
        rounds=rounds,
        set_up=options.position,
        purse=Purse(options.stake, options.rake or Rake(), stacks, (0,) * len(stacks)) if options.stake else None,
    )


def by_seat(sitters: Sequence[Sitter]) -> tuple[Sitter, ...]:
    return tuple(sorted(sitters, key=lambda sitter: sitter.seat))


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[Item, ...], unwanted: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item != unwanted)


StateT = TypeVar("StateT", bound=TableState)


class Log(Generic[StateT]):
    """Lets each consequence be judged on the state that the earlier ones left."""

    def __init__(self, state: StateT) -> None:
        self.state = state
        self.events: list[Event] = []

    def add(self, *events: Event) -> None:
        for event in events:
            self.state = self.state.evolve(event)
            self.events.append(event)


def _points_words(points: int) -> str:
    return f"{points} point{'' if points == 1 else 's'}"
