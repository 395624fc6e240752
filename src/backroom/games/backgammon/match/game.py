"""A table for two, whatever they play."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.events import Event, Participant
from backroom.core.prompts import Choice, Outcome, Prompt
from backroom.core.stakes import BuyIn, chips_text
from backroom.games.backgammon.board.cube import ROLL, Beavered, Cube, CubeHeld, Doubled, Dropped, Taken, take_or_drop
from backroom.games.backgammon.board.events import GameStarted, Thrown
from backroom.games.backgammon.board.results import Departure, Verdict
from backroom.games.backgammon.board.view import view_board
from backroom.games.backgammon.match.state import MatchState, Resumed
from backroom.games.backgammon.series.events import (
    RESIGNATION_EVENTS,
    TABLE_EVENTS,
    Ending,
    GameEnded,
    TableEnded,
    WalkedOut,
)
from backroom.games.backgammon.series.game import OptionsT
from backroom.games.backgammon.series.one_board import OneBoardGame
from backroom.games.backgammon.series.purse import Debt
from backroom.games.backgammon.series.state import Log, with_item
from backroom.games.backgammon.series.view import TableView, standing
from backroom.games.backgammon.table_rules import cube_is_dead, is_crawford_game, may_beaver
from backroom.games.backgammon.terms import Side


class TwoPlayerGame(OneBoardGame[OptionsT, MatchState]):
    page = "tables"
    seats = (2, 2)
    two_sides = True
    length_option = "length"
    throwing_events = (GameStarted, Thrown)
    state_type = MatchState
    event_types = (*TABLE_EVENTS, *RESIGNATION_EVENTS, CubeHeld, Doubled, Beavered, Taken, Dropped, Resumed)

    def buy_in(self, options: OptionsT) -> BuyIn | None:
        if options.stake and self.match_length(options):
            return BuyIn(options.stake, options.stake, options.stake)
        return super().buy_in(options)

    def match_options(self, points: int) -> Mapping[str, object]:
        return {"length": points, "stake": 0}

    def check_rateable(self, options: OptionsT) -> None:
        if self.is_session(options):
            raise BadInput("Money play cannot be rated; play a match to 1 point or more.")

    def own_throws(self, events: Iterable[Event]) -> Iterator[tuple[Participant, Outcome]]:
        """An opening throw is left out, since it is shared and can never be a doublet."""
        for event in events:
            match event:
                case GameStarted():
                    players = event.players
                case Thrown(opening=False, set_up=False):
                    yield players[event.side], event.dice

    def next_game(self, state: MatchState) -> Sequence[GameStarted]:
        board = state.board
        crawford = board.terms.cube and is_crawford_game(state.length, max(state.scores), state.crawford_played)
        position = state.next_position(state.variant)
        return [GameStarted(state.started + 1, board.terms, position, board.players, crawford=crawford)]

    def cube_prompts(self, state: MatchState) -> Sequence[Prompt]:
        prompt = cube_prompt(state)
        return [prompt] if prompt else []

    def act_on_cube(self, log: Log[MatchState], prompt: Prompt, choice: str) -> None:
        event = cube_action(log.state, prompt, choice)
        log.add(event)
        if isinstance(event, Dropped):
            self.end_game(log, Verdict(1 - event.side, "dropped"))

    def counts_gammons(self, state: MatchState) -> bool:
        return state.cube.counts_gammons(state.board)

    def extra_choices(self, state: MatchState, participant: Participant) -> Sequence[Choice]:
        if state.length:
            leave = Choice("leave", "Walk out and lose the match", cost=f"You lose {_the_match(state)}.")
        elif state.in_play:
            multiple = self.largest_loss(state, state.participants.index(participant))
            points = state.cube.points(state.board, multiple)
            cost = f"You lose {self.cost_of_losing(state, participant, multiple)}."
            leave = Choice("leave", f"Walk out and lose {state.points_label(points)}", cost=cost)
        else:
            leave = Choice("leave", "Leave the table")
        return [*self.resignations(state, participant), leave]

    def points_at_stake(self, state: MatchState, participant: Participant, multiple: int) -> int:
        return state.cube.points(state.board, multiple)

    def cost_of_losing(self, state: MatchState, participant: Participant, multiple: int) -> str:
        points = self.points_at_stake(state, participant, multiple)
        is_decisive = state.length and points >= state.away(1 - state.participants.index(participant))
        return _the_match(state) if is_decisive else state.loss_words(state.owed_across(participant, points))

    def debts_if_won(self, state: MatchState, winner: Side, multiple: int) -> Sequence[Debt]:
        return state.owed_across(state.board.players[1 - winner], state.cube.points(state.board, multiple))

    def end_game(self, log: Log[MatchState], verdict: Verdict) -> None:
        state = log.state
        log.add(_game_ended(state, verdict, state.cube.points(state.board, verdict.multiple)))

    def ending(self, state: MatchState) -> Ending | None:
        return "match-won" if 0 < state.length <= max(state.scores) else super().ending(state)

    def walk_out(self, log: Log[MatchState], participant: Participant, how: Departure) -> None:
        state = log.state
        winner = 1 - state.participants.index(participant)
        log.add(WalkedOut(participant, how))
        if state.in_play:
            verdict = Verdict(winner, how, self.largest_loss(state, 1 - winner))
            points = state.away(winner) if state.length else state.cube.points(state.board, verdict.multiple)
            log.add(_game_ended(state, verdict, points))
        scores = log.state.scores
        if state.length:
            scores = with_item(scores, state.participants[winner], state.length)
        log.add(TableEnded("left", scores))

    def view(self, state: MatchState, viewer: Participant | None) -> TableView:
        board = state.board
        side = board.players.index(viewer) if viewer in board.players else None
        board_view = replace(
            view_board(board, side),
            cube=state.cube if board.terms.cube and not board.crawford else None,
            offer=state.offer,
            away=(max(state.away(0), 0), max(state.away(1), 0)) if state.length else None,
        )
        return TableView(**standing(state), board=board_view, length=state.length)


def _the_match(state: MatchState) -> str:
    return f"the match, and your stake of {chips_text(state.purse.stake)}" if state.purse else "the match"


def _game_ended(state: MatchState, verdict: Verdict, points: int) -> GameEnded:
    gains = [0] * len(state.scores)
    if verdict.winner is not None:
        gains[state.participants[verdict.winner]] = points
        gains[state.participants[1 - verdict.winner]] = 0 if state.length else -points
    return state.game_ended(verdict, points, gains)


def cube_prompt(state: MatchState) -> Prompt | None:
    board, cube, offer = state.board, state.cube, state.offer
    if offer is not None:
        taker, points = board.players[1 - offer.side], cube.points(board)
        choices = take_or_drop(
            offer.value, state.points_label(points), state.cost_in_chips(state.owed_across(taker, points))
        )
        if offer.kind == "double" and may_beaver(offer.value, board.terms.beaver):
            choices += (Choice("beaver", f"Beaver to {2 * offer.value}"),)
        return state.prompt(taker, "take" if offer.kind == "double" else "beaver", choices)
    if (
        state.spoken
        or cube_is_dead(cube.value, state.away(board.turn), state.length)
        or not cube.is_open_to(board.turn)
    ):
        return None
    prompt = state.prompt(board.mover, "cube", [ROLL, Choice("double", f"Double to {2 * cube.value}")])
    return replace(prompt, opens_turn=True)


def cube_action(state: MatchState, prompt: Prompt, choice: str) -> Event:
    participant, doubled = prompt.participant, 2 * state.cube.value
    side = state.board.players.index(participant)
    taken = Cube(doubled, owner=1 - state.board.turn, turned=True)  # a beaver, too, leaves it with the first taker
    match choice:
        case "roll":
            return CubeHeld(side, participant)
        case "double":
            return Doubled(side, participant, doubled)
        case "beaver":
            return Beavered(side, participant, taken)
        case "take":
            return Taken(side, participant, taken)
    return Dropped(side, participant)
