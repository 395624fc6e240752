"""A chouette of any variant, with people joining and leaving."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput, Refusal
from backroom.core.events import Event, Joined, Left, Participant, Sitter
from backroom.core.prompts import ADVISE, Answer, Ask, Choice, Outcome, Pending, Prompt, Throw
from backroom.games.backgammon.board.cube import CubeHeld, Doubled, Dropped, Taken
from backroom.games.backgammon.board.events import GameStarted
from backroom.games.backgammon.board.guide import steps_made
from backroom.games.backgammon.board.results import Departure, How, Verdict
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.board.turns import movers_choices
from backroom.games.backgammon.chouette import doubling
from backroom.games.backgammon.chouette.doubling import as_debts, settle_with_box
from backroom.games.backgammon.chouette.events import CHOUETTE_EVENTS, Advised, CaptainChanged, Paid, Reranked
from backroom.games.backgammon.chouette.state import ChouetteState, next_order, rank
from backroom.games.backgammon.chouette.view import ChouetteView, view_chouette
from backroom.games.backgammon.options import ScoringOptions
from backroom.games.backgammon.series.events import RESIGNATION_EVENTS, TABLE_EVENTS, Ending, WalkedOut
from backroom.games.backgammon.series.one_board import OneBoardGame
from backroom.games.backgammon.series.purse import Debt
from backroom.games.backgammon.series.state import Log, opening_state
from backroom.games.backgammon.terms import Side
from backroom.games.backgammon.variants import VARIANTS, variant_named

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
MOST_SITTINGS = 200
NO_ADVICE = Choice("no-advice", "Leave it to the captain")
MOST_ADVICE = 5  # from one partner on one decision


class ChouetteOptions(ScoringOptions):
    variant: Annotated[str, Meta(extra_json_schema={"enum": list(VARIANTS)})] = "standard"
    cubes: Literal["single", "individual"] = "single"


class Chouette(OneBoardGame[ChouetteOptions, ChouetteState]):
    key = page = "chouette"
    name = "Chouette"
    seats = (FEWEST_PLAYERS, MOST_PLAYERS)
    seats_change = True
    options_type = ChouetteOptions
    state_type = ChouetteState
    event_types = (
        *TABLE_EVENTS,
        *RESIGNATION_EVENTS,
        *CHOUETTE_EVENTS,
        CubeHeld,
        Doubled,
        Taken,
        Dropped,
        Joined,
        Left,
    )

    def fill(self, options: ChouetteOptions) -> ChouetteOptions:
        if options.beaver:
            raise BadInput("A chouette has no beavers.")
        return replace(options.filled(variant_named(options.variant)), beaver=None)

    def start(self, options: ChouetteOptions, sitters: Sequence[Sitter]) -> ChouetteState:
        options = self.fill(options)
        terms = options.terms(variant_named(options.variant), for_money=True)
        opening = opening_state(sitters, terms, options, options.rounds)
        order = tuple(sitter.participant for sitter in opening["sitters"])
        return ChouetteState(
            **opening,
            individual_cubes=options.cubes == "individual",
            order=order,
            ties=(order,),
            gains=opening["scores"],
        )

    def pending(self, state: ChouetteState) -> Pending:
        if state.over or state.in_play or state.waiting:
            return super().pending(state)
        if len(state.order) < FEWEST_PLAYERS:
            return Ask(())
        return Throw(len(state.ties[0])) if state.ties else super().pending(state)

    def resolve(self, state: ChouetteState, outcome: Outcome) -> Sequence[Event]:
        return [rank(state, outcome)] if state.ties else super().resolve(state, outcome)

    def next_game(self, state: ChouetteState) -> Sequence[GameStarted]:
        box, captain, *_ = state.order
        players = (box, captain) if box == state.participants[0] else (captain, box)
        return [GameStarted(state.started + 1, state.board.terms, state.next_position(state.variant), players)]

    def prompts(self, state: ChouetteState) -> Sequence[Prompt]:
        return [replace(prompt, advisers=yet_to_advise(state)) for prompt in super().prompts(state)]

    def cube_prompts(self, state: ChouetteState) -> Sequence[Prompt]:
        return doubling.cube_prompts(state)

    def extra_choices(self, state: ChouetteState, participant: Participant) -> Sequence[Choice]:
        owed = as_debts(self._forfeits(state, participant))
        loss = sum(debt.points for debt in owed)
        walk_out = Choice(
            "leave", f"Walk out and lose {state.points_label(loss)}", cost=f"You lose {state.loss_words(owed)}."
        )
        return [
            *([] if state.offered else self.resignations(state, participant)),
            walk_out if loss else Choice("leave", "Leave the table"),
            *(advice_choices(state) if may_advise(state, participant) else []),
        ]

    def points_at_stake(self, state: ChouetteState, participant: Participant, multiple: int) -> int:
        return sum(payment.points for payment in self._forfeits(state, participant, multiple))

    def cost_of_losing(self, state: ChouetteState, participant: Participant, multiple: int) -> str:
        has_partners = participant != state.box and len(state.shares) > 1
        partners = ", and your partners lose the game with you" if has_partners else ""
        return state.loss_words(as_debts(self._forfeits(state, participant, multiple))) + partners

    def debts_if_won(self, state: ChouetteState, winner: Side, multiple: int) -> Sequence[Debt]:
        return as_debts(settle_with_box(state, share, winner, multiple) for share in state.shares)

    def extras(self, state: ChouetteState, participant: Participant) -> Prompt | None:
        extras = super().extras(state, participant)
        if extras is None or not self._advises_on_a_play(state, participant):
            return extras
        streamed = tuple(choice.id for choice in extras.choices if not choice.id.startswith(ADVISE))
        return replace(extras, guided=True, streamed=streamed)

    def play_asked(self, state: ChouetteState, participant: Participant) -> tuple[Board, str, str] | None:
        if self._advises_on_a_play(state, participant) and (extras := self.extras(state, participant)):
            return state.board, extras.id, ADVISE
        return super().play_asked(state, participant)

    def act(self, log: Log[ChouetteState], prompt: Prompt, answer: Answer) -> None:
        if answer.choice.startswith((ADVISE, NO_ADVICE.id)):
            log.add(advise(log.state, prompt.participant, answer))
        else:
            super().act(log, prompt, answer)

    def act_on_cube(self, log: Log[ChouetteState], prompt: Prompt, choice: str) -> None:
        log.add(*doubling.cube_action(log.state, prompt.participant, choice))
        self._end_if_all_settled(log, "dropped")

    def counts_gammons(self, state: ChouetteState) -> bool:
        return any(share.cube.counts_gammons(state.board) for share in state.shares)

    def settle(self, log: Log[ChouetteState]) -> None:
        state = log.state
        answers_are_in = not state.offered or state.captain not in state.order
        if answers_are_in and not state.share_of(state.captain):
            log.add(CaptainChanged(state.shares[0].participant))
        super().settle(log)

    def end_game(self, log: Log[ChouetteState], verdict: Verdict) -> None:
        if verdict.winner is not None:
            log.add(
                *(settle_with_box(log.state, share, verdict.winner, verdict.multiple) for share in log.state.shares)
            )
        state = log.state
        ended = state.game_ended(verdict, abs(state.gains[state.box]), state.gains)
        log.add(ended, Reranked(next_order(state, verdict.winner)))

    def walk_out(self, log: Log[ChouetteState], participant: Participant, how: Departure) -> None:
        state = log.state
        log.add(WalkedOut(participant, how))
        if state.in_play and participant == state.box:
            self.end_game(log, Verdict(state.team_side, how, self.largest_loss(state, state.box_side)))
        elif state.share_of(participant):
            log.add(*self._forfeits(state, participant))
            self._end_if_all_settled(log, how)
        log.add(Left(participant))

    def join(self, state: ChouetteState, sitter: Sitter) -> Sequence[Event]:
        """He takes the foot of the order, and plays from the next game."""
        if state.over:
            raise Refusal("The table is over.")
        if len(state.sitters) >= MOST_PLAYERS:
            raise Refusal(f"A chouette seats at most {MOST_PLAYERS}.")
        if sitter.participant >= MOST_SITTINGS:
            raise Refusal(f"A chouette takes at most {MOST_SITTINGS} sittings; open a new table.")
        return [Joined(sitter)]

    def ending(self, state: ChouetteState) -> Ending | None:
        """Too few players wait for more, unless they meant to play a set number of games."""
        too_few = len(state.order) < (FEWEST_PLAYERS if state.rounds else 1)
        return super().ending(state) or ("left" if too_few else None)

    def go_broke(self, log: Log[ChouetteState], participant: Participant) -> None:
        log.add(Left(participant))

    def scores_at_closing(self, state: ChouetteState) -> tuple[int, ...]:
        """Payments already made stand, as after a draw. Otherwise walking out could undo a loss."""
        return tuple(map(sum, zip(state.scores, state.gains, strict=True)))

    def view(self, state: ChouetteState, viewer: Participant | None) -> ChouetteView:
        return view_chouette(state, viewer)

    def _advises_on_a_play(self, state: ChouetteState, participant: Participant) -> bool:
        return state.board.due == "play" and may_advise(state, participant)

    def _forfeits(self, state: ChouetteState, participant: Participant, multiple: int = 0) -> list[Paid]:
        """What he would pay for losing now: by that multiple, or else by the largest, as one who walks out."""
        side = state.box_side if participant == state.box else state.team_side
        shares = [share for share in state.shares if participant in (state.box, share.participant)]
        return [settle_with_box(state, share, 1 - side, multiple or self.largest_loss(state, side)) for share in shares]

    def _end_if_all_settled(self, log: Log[ChouetteState], how: How) -> None:
        """With no share left in play, the box has won if he beat the finishing captain."""
        state = log.state
        if not state.shares:
            self.end_game(log, Verdict(state.team_side if state.gains[state.captain] > 0 else state.box_side, how))


def _partners_consulted(state: ChouetteState) -> list[Participant]:
    """Those still in the game, while the captain has a real choice to make."""
    board = state.board
    if board.turn != state.team_side or board.due not in ("play", "name") or state.offer is not None:
        return []
    partners = [share.participant for share in state.shares if share.participant != state.captain]
    return partners if len(movers_choices(board)) > 1 else []


def yet_to_advise(state: ChouetteState) -> tuple[Participant, ...]:
    heard = {advice.participant for advice in state.advice}
    return tuple(partner for partner in _partners_consulted(state) if partner not in heard)


def may_advise(state: ChouetteState, participant: Participant) -> bool:
    given = sum(advice.participant == participant for advice in state.advice)
    return given < MOST_ADVICE and participant in _partners_consulted(state)


def advice_choices(state: ChouetteState) -> list[Choice]:
    return [NO_ADVICE, *(Choice(ADVISE + choice.id, f"Advise {choice.id}") for choice in movers_choices(state.board))]


def advise(state: ChouetteState, participant: Participant, answer: Answer) -> Advised:
    if answer.choice == NO_ADVICE.id:
        return Advised(participant, None)
    choice = answer.choice.removeprefix(ADVISE)
    return Advised(
        participant, choice, steps_made(state.board, choice, answer.path) if state.board.due == "play" else ()
    )
