"""A partnership: two teams, a board for each pair of opponents, and the same dice for all."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.events import Event, Participant, Sitter
from backroom.core.prompts import Answer, Choice, Prompt
from backroom.games.backgammon.board import turns
from backroom.games.backgammon.board.events import BoardEvent, Dice, GameStarted, Played
from backroom.games.backgammon.board.guide import steps_made
from backroom.games.backgammon.board.results import DRAWN, Departure, Verdict, verdict_on
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.board.turns import movers_choices
from backroom.games.backgammon.board.view import BoardView, view_board
from backroom.games.backgammon.options import BoardOptions, Rounds
from backroom.games.backgammon.plays import Step
from backroom.games.backgammon.series.events import TABLE_EVENTS, GameEnded, ResignationOffered, TableEnded, WalkedOut
from backroom.games.backgammon.series.game import BackgammonGame
from backroom.games.backgammon.series.state import Log, TableState, opening_state
from backroom.games.backgammon.series.view import TableView, standing
from backroom.games.backgammon.terms import Side
from backroom.games.backgammon.variants import VARIANTS, variant_named

_WITHOUT_STAGES = [key for key, variant in VARIANTS.items() if not variant.has_stages]


class PlaySealed(BoardEvent):
    """A confirmed play, which waits for those on the other boards. To everybody else it is blank."""

    participant: Participant
    play: str = ""
    steps: tuple[Step, ...] = ()
    position: str = ""  # afterwards


class BoardFinished(BoardEvent):
    winner: Side | None  # nobody in a draw


class PartnershipState(TableState, kw_only=True):
    sealed: tuple[PlaySealed, ...] = ()

    @property
    def boards_awaited(self) -> list[Board]:
        """Those whose play of the present throw is not yet confirmed."""
        confirmed = {play.board for play in self.sealed}
        return [board for board in self.boards if board.due == "play" and board.index not in confirmed]

    def team_of(self, participant: Participant) -> Side:
        return self.participants.index(participant) % 2

    def evolve(self, event: Event) -> Self:
        state = super().evolve(event)
        match event:
            case PlaySealed():
                return replace(state, sealed=(*self.sealed, event))
            case Played() | GameEnded() | TableEnded():
                return replace(state, sealed=())
        return state


class PartnershipView(TableView, kw_only=True):
    boards: tuple[BoardView, ...]  # without the plays that are sealed
    own_board: int | None
    sealed: tuple[Participant, ...]  # who has confirmed his play
    own_play: PlaySealed | None


def view_partnership(state: PartnershipState, viewer: Participant | None) -> PartnershipView:
    team = state.team_of(viewer) if viewer is not None and viewer in state.participants else None
    boards = tuple(view_board(board, team) for board in state.boards)
    own_board = next((board.index for board in state.boards if viewer in board.players), None)
    return PartnershipView(
        **standing(state),
        board=boards[own_board or 0],
        boards=boards,
        own_board=own_board,
        sealed=tuple(play.participant for play in state.sealed),
        own_play=next((play for play in state.sealed if play.participant == viewer), None),
    )


class PartnershipOptions(BoardOptions):
    variant: Annotated[str, Meta(extra_json_schema={"enum": _WITHOUT_STAGES})] = "standard"
    rounds: Rounds = 0


class Partnership(BackgammonGame[PartnershipOptions, PartnershipState]):
    """Seats 0 and 1 share the first board, 2 and 3 the second, and so on. The even seats are one team."""

    key = page = "partnership"
    name = "Partnership"
    seats = (4, 6)
    two_sides = True
    options_type = PartnershipOptions
    state_type = PartnershipState
    event_types = (*TABLE_EVENTS, ResignationOffered, PlaySealed, BoardFinished)

    def fill(self, options: PartnershipOptions) -> PartnershipOptions:
        variant = variant_named(options.variant)
        if variant.has_stages:
            raise BadInput(f"A throw in {variant.name} can have several stages, so boards cannot share the dice.")
        return options.filled(variant)

    def check_seats(self, options: PartnershipOptions, count: int) -> None:
        if count not in self.seats:
            raise BadInput(f"A partnership seats 4 or 6, not {count}.")

    def start(self, options: PartnershipOptions, sitters: Sequence[Sitter]) -> PartnershipState:
        options = self.fill(options)
        terms = options.terms(variant_named(options.variant), for_money=False)
        return PartnershipState(**opening_state(sitters, terms, options, options.rounds, len(sitters) // 2))

    def next_game(self, state: PartnershipState) -> Sequence[GameStarted]:
        return [
            GameStarted(
                number=state.started + 1,
                terms=board.terms,
                position=state.next_position(state.variant, board.index),
                players=board.players,
                white=(state.started + board.index) % 2,
                board=board.index,
            )
            for board in state.boards
        ]

    def prompts(self, state: PartnershipState) -> Sequence[Prompt]:
        return [state.prompt(board.mover, "play", movers_choices(board)) for board in state.boards_awaited]

    def extra_choices(self, state: PartnershipState, participant: Participant) -> Sequence[Choice]:
        if not state.in_play:
            return [Choice("leave", "Leave, which ends the table")]
        cost = f"Everybody on your team loses {state.loss_words(state.owed_across(participant, 1))}."
        return [
            Choice("resign:1", "Resign for the team", cost=cost),
            Choice("leave", "Walk out and lose for the team", cost=f"{cost} The table ends."),
        ]

    def throw(self, log: Log[PartnershipState], dice: Dice) -> None:
        """In the opening throw the first die is every White's."""
        for board in log.state.boards:
            if board.due != "nothing":
                log.add(*turns.throw(board, (dice[1], dice[0]) if board.due == "opening" and board.white else dice))

    def act(self, log: Log[PartnershipState], prompt: Prompt, answer: Answer) -> None:
        participant, team = prompt.participant, log.state.team_of(prompt.participant)
        if prompt.kind == "extras":
            log.add(ResignationOffered(team, participant, 1))
            _end_game(log, Verdict(1 - team, "resigned"))
            return
        board = log.state.board_of(participant)
        played = turns.make_play(board, answer.choice, steps_made(board, answer.choice, answer.path))
        log.add(PlaySealed(participant, played.play, played.steps, played.position, board=board.index))

    def settle(self, log: Log[PartnershipState]) -> None:
        if log.state.boards_awaited:
            return
        for sealed in sorted(log.state.sealed, key=lambda sealed: sealed.board):
            log.add(turns.make_play(log.state.boards[sealed.board], sealed.play, sealed.steps))
            if (board := log.state.boards[sealed.board]).due == "nothing":
                log.add(BoardFinished(verdict_on(board).winner, board=board.index))

        # One colour has just played, so each team can have finished a board.
        stopped = [verdict_on(board) for board in log.state.boards if board.due == "nothing"]
        fewer, more = sorted(([one for one in stopped if one.winner == team] for team in (0, 1)), key=len)
        if len(more) > len(fewer):
            _end_game(log, Verdict(more[0].winner, more[0].how))
        elif more or len(stopped) == len(log.state.boards):
            _end_game(log, DRAWN)

    def walk_out(self, log: Log[PartnershipState], participant: Participant, how: Departure) -> None:
        log.add(WalkedOut(participant, how))
        if log.state.in_play:
            _end_game(log, Verdict(1 - log.state.team_of(participant), how))
        log.add(TableEnded("left", log.state.scores))

    def view(self, state: PartnershipState, viewer: Participant | None) -> PartnershipView:
        return view_partnership(state, viewer)

    def redact(self, event: Event, viewer: Participant | None) -> Event:
        if isinstance(event, PlaySealed) and event.participant != viewer:
            return PlaySealed(event.participant, board=event.board)
        return event


def _end_game(log: Log[PartnershipState], verdict: Verdict) -> None:
    """Each player wins or loses one stake."""
    state = log.state
    gains = [0] * len(state.scores)
    for participant in state.participants:
        gains[participant] = verdict.multiple if state.team_of(participant) == verdict.winner else -verdict.multiple
    log.add(state.game_ended(verdict, verdict.multiple, gains))
