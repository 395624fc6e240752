"""Play at a table with a single board, where there can be a cube and a resignation can be refused."""

from abc import abstractmethod
from collections.abc import Sequence

from backroom.core.events import Participant
from backroom.core.prompts import Answer, Choice, Prompt
from backroom.games.backgammon.board import turns
from backroom.games.backgammon.board.events import Dice
from backroom.games.backgammon.board.guide import steps_made
from backroom.games.backgammon.board.results import Verdict, largest_loss, verdict_on
from backroom.games.backgammon.board.turns import movers_choices
from backroom.games.backgammon.series.events import ResignationOffered, ResignationRefused
from backroom.games.backgammon.series.game import BackgammonGame, OptionsT
from backroom.games.backgammon.series.purse import Debt
from backroom.games.backgammon.series.state import Log, StateT
from backroom.games.backgammon.terms import Side

_RESULT_NAMES = {1: "a single game", 2: "a gammon", 3: "a backgammon"}


class OneBoardGame(BackgammonGame[OptionsT, StateT]):
    @abstractmethod
    def cube_prompts(self, state: StateT) -> Sequence[Prompt]:
        """What must be asked before the first throw of a turn."""

    @abstractmethod
    def act_on_cube(self, log: Log[StateT], prompt: Prompt, choice: str) -> None: ...

    @abstractmethod
    def counts_gammons(self, state: StateT) -> bool: ...

    @abstractmethod
    def points_at_stake(self, state: StateT, participant: Participant, multiple: int) -> int:
        """What he would win or lose if the game ended now with that result."""

    @abstractmethod
    def cost_of_losing(self, state: StateT, participant: Participant, multiple: int) -> str:
        """In words that follow "you lose"."""

    @abstractmethod
    def debts_if_won(self, state: StateT, winner: Side, multiple: int) -> Sequence[Debt]:
        """Everybody's, if the game ended now with that result."""

    @abstractmethod
    def end_game(self, log: Log[StateT], verdict: Verdict) -> None: ...

    def prompts(self, state: StateT) -> Sequence[Prompt]:
        board, offer = state.board, state.offer
        if offer is not None and offer.kind == "resignation":
            winner = board.players[1 - offer.side]
            points = self.points_at_stake(state, winner, offer.value)
            gain = state.gain_label(winner, points, self.debts_if_won(state, 1 - offer.side, offer.value))
            accept = Choice("accept", f"Accept {self._result_name(state, offer.value)} and win {gain}")
            return [state.prompt(winner, "resignation", [accept, Choice("refuse", "Play on")])]
        if board.due in ("play", "name"):
            return [state.prompt(board.mover, board.due, movers_choices(board))]
        return self.cube_prompts(state) if board.due == "throw" and board.terms.cube and not board.crawford else ()

    def throw(self, log: Log[StateT], dice: Dice) -> None:
        log.add(*turns.throw(log.state.board, dice))

    def act(self, log: Log[StateT], prompt: Prompt, answer: Answer) -> None:
        board, choice = log.state.board, answer.choice
        match prompt.kind:
            case "play":
                log.add(turns.make_play(board, choice, steps_made(board, choice, answer.path)))
            case "name":
                log.add(turns.name_doublet(board, choice))
            case "extras":
                self._resign(log, prompt.participant, int(choice.removeprefix("resign:")))
            case "resignation":
                self._answer_resignation(log, prompt.participant, choice)
            case _:
                self.act_on_cube(log, prompt, choice)

    def settle(self, log: Log[StateT]) -> None:
        if log.state.board.due == "nothing":
            self.end_game(log, verdict_on(log.state.board))

    def largest_loss(self, state: StateT, side: Side) -> int:
        return largest_loss(state.board, side) if self.counts_gammons(state) else 1

    def resignations(self, state: StateT, participant: Participant) -> list[Choice]:
        """What he may offer. An offer that was refused cannot be repeated until men have moved."""
        if not state.in_play or state.offer is not None or participant not in state.board.players:
            return []
        side, largest = state.board.players.index(participant), state.board.terms.rules.largest_result
        return [
            Choice(
                f"resign:{multiple}",
                f"Resign {self._result_name(state, multiple)}",
                cost=f"{'You' if multiple == largest else 'If it is accepted, you'} lose "
                f"{self.cost_of_losing(state, participant, multiple)}.",
            )
            for multiple in range(state.refused[side] + 1, largest + 1)
        ]

    def _resign(self, log: Log[StateT], participant: Participant, multiple: int) -> None:
        side = log.state.board.players.index(participant)
        log.add(ResignationOffered(side, participant, multiple))
        if multiple == log.state.board.terms.rules.largest_result:
            self.end_game(log, Verdict(1 - side, "resigned", multiple))

    def _answer_resignation(self, log: Log[StateT], participant: Participant, choice: str) -> None:
        side, offer = log.state.board.players.index(participant), log.state.offer
        if offer is not None and choice == "accept":
            self.end_game(log, Verdict(side, "resigned", offer.value))
        else:
            log.add(ResignationRefused(side, participant))

    def _result_name(self, state: StateT, multiple: int) -> str:
        if state.board.terms.per_man:
            return "the stake of one man" if multiple == 1 else f"the stakes of {multiple} men"
        return _RESULT_NAMES[multiple]
