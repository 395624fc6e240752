"""The run of games at any table: start one, play it, score it, wait for everybody, and start the next."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from backroom.core.errors import Refusal
from backroom.core.events import Event, Participant
from backroom.core.game import Game
from backroom.core.prompts import ADVISE, Answer, Ask, Choice, Outcome, Pending, Prompt, Result, Throw
from backroom.core.stakes import BuyIn, CashedOut, Raked, RakeSchedule
from backroom.games.backgammon.board.events import Dice, GameStarted
from backroom.games.backgammon.board.guide import Guide, PackedGuide, guide_to, packed_guide_to
from backroom.games.backgammon.board.results import Departure
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.board.turns import higher_side, is_blocked, pass_stage, play_meant
from backroom.games.backgammon.options import BoardOptions
from backroom.games.backgammon.series.events import Ending, SidesDrawn, TableEnded, WalkedOut, WentOn
from backroom.games.backgammon.series.state import Log, StateT

OptionsT = TypeVar("OptionsT", bound=BoardOptions)

GO_ON_SECONDS = 30.0
TWO_DICE = Throw(2)
USUAL_STAKES, MOST_STAKES = 20, 1000  # in a buy-in for money play


class BackgammonGame(Game[OptionsT, StateT]):
    """A kind of table supplies the abstract methods: who is asked what during a game, and how it is scored."""

    family = "backgammon"
    quitting_events = (WalkedOut,)  # he keeps his points, and must not win a rating by stopping ahead

    @abstractmethod
    def fill(self, options: OptionsT) -> OptionsT:
        """The options checked, and with their defaults written out."""

    @abstractmethod
    def next_game(self, state: StateT) -> Sequence[GameStarted]:
        """One for each board."""

    @abstractmethod
    def prompts(self, state: StateT) -> Sequence[Prompt]:
        """During a game. With none, the dice are thrown."""

    @abstractmethod
    def extra_choices(self, state: StateT, participant: Participant) -> Sequence[Choice]: ...

    @abstractmethod
    def throw(self, log: Log[StateT], dice: Dice) -> None: ...

    @abstractmethod
    def act(self, log: Log[StateT], prompt: Prompt, answer: Answer) -> None:
        """Carries out a choice that the prompt offers."""

    @abstractmethod
    def walk_out(self, log: Log[StateT], participant: Participant, how: Departure) -> None: ...

    @abstractmethod
    def settle(self, log: Log[StateT]) -> None:
        """Adds what follows without anybody's choice, such as the end of the game."""

    def read_options(self, given: Mapping[str, object]) -> OptionsT:
        return self.fill(super().read_options(given))

    def evolve(self, state: StateT, event: Event) -> StateT:
        return state.evolve(event)

    def rounds_played(self, state: StateT) -> int:
        return state.finished

    def pending(self, state: StateT) -> Pending:
        if state.over:
            return Result(state.result)
        if state.waiting:
            go_on = (state.prompt(one, "go-on", [Choice("go-on", "Next game")]) for one in state.waiting)
            return Ask(tuple(replace(prompt, time_limit=GO_ON_SECONDS) for prompt in go_on))
        prompts = self.prompts(state) if state.in_play else ()
        return Ask(tuple(prompts)) if prompts else TWO_DICE

    def prompt_for(self, state: StateT, participant: Participant) -> Prompt | None:
        pending = self.pending(state)
        prompts = pending.prompts if isinstance(pending, Ask) else ()
        return next((prompt for prompt in prompts if prompt.participant == participant), None)

    def extras(self, state: StateT, participant: Participant) -> Prompt | None:
        if state.over or participant not in state.participants:
            return None
        choices = tuple(self.extra_choices(state, participant))
        return Prompt(f"extras-{state.started}-{participant}", participant, "extras", choices)

    def guide(self, state: StateT, participant: Participant) -> Guide | None:
        asked = self.play_asked(state, participant)
        return asked and guide_to(*asked)

    def packed_guide(self, state: StateT, participant: Participant) -> PackedGuide | None:
        asked = self.play_asked(state, participant)
        return asked and packed_guide_to(*asked)

    def play_asked(self, state: StateT, participant: Participant) -> tuple[Board, str, str] | None:
        """The board on which he is asked for a play, the prompt's id, and what goes before a play in a choice's id."""
        prompt = self.prompt_for(state, participant)
        return (state.board_of(participant), prompt.id, "") if prompt and prompt.guided else None

    def choice_meant(self, state: StateT, prompt: Prompt, text: str) -> str:
        if prompt.kind == "play":
            return play_meant(state.board_of(prompt.participant), text)
        if prompt.guided and text.startswith(ADVISE):
            return ADVISE + play_meant(state.board, text.removeprefix(ADVISE))
        return text

    def decide(self, state: StateT, participant: Participant, answer: Answer) -> Sequence[Event]:
        prompt = self._prompt_answered(state, participant, answer)
        prompt.check(answer)
        log = Log(state)
        if prompt.kind == "go-on":
            log.add(WentOn(participant))
        elif answer.choice == "leave":
            self.walk_out(log, participant, "walked-out")
        else:
            self.act(log, prompt, answer)
        return self._with_consequences(log)

    def resolve(self, state: StateT, outcome: Outcome) -> Sequence[Event]:
        one, other = outcome
        log = Log(state)
        if not state.in_play:
            if state.needs_sides_drawn:
                return [SidesDrawn((one, other), higher_side((one, other)))]
            log.add(*self.next_game(state))
        self.throw(log, (one, other))
        return self._with_consequences(log)

    def on_timeout(self, state: StateT, participant: Participant) -> Sequence[Event]:
        prompt = self.prompt_for(state, participant)
        if prompt is None:
            return ()
        if prompt.time_limit is not None:  # a short question, whose first choice is the one that does nothing
            return self.decide(state, participant, Answer(prompt.choices[0].id))
        log = Log(state)
        self.walk_out(log, participant, "timed-out")
        return self._with_consequences(log)

    def close(self, state: StateT) -> Sequence[Event]:
        if state.over:
            return ()
        log = Log(state)
        log.add(TableEnded("closed", self.scores_at_closing(state)))
        return self._with_consequences(log)

    def scores_at_closing(self, state: StateT) -> tuple[int, ...]:
        return state.scores

    def is_set_up(self, options: OptionsT) -> bool:
        return options.position is not None

    def scores_are_chips(self, options: OptionsT) -> bool:
        return False

    def buy_in(self, options: OptionsT) -> BuyIn | None:
        stake = options.stake
        return BuyIn(stake, USUAL_STAKES * stake, MOST_STAKES * stake) if stake else None

    def with_rake(self, options: OptionsT, schedule: RakeSchedule) -> OptionsT:
        return replace(options, rake=schedule.tables if options.stake else None)

    def go_broke(self, log: Log[StateT], participant: Participant) -> None:
        log.add(TableEnded("broke", log.state.scores))

    def ending(self, state: StateT) -> Ending | None:
        """Between games, why there will be no other."""
        return "rounds" if 0 < state.rounds <= state.finished else None

    def _prompt_answered(self, state: StateT, participant: Participant, answer: Answer) -> Prompt:
        prompt = self.prompt_for(state, participant)
        if prompt is not None and any(choice.id == answer.choice for choice in prompt.choices):
            return prompt
        extras = self.extras(state, participant)
        if extras is not None and any(choice.id == answer.choice for choice in extras.choices):
            return extras
        if prompt is None:
            raise Refusal("The table is over." if state.over else "The game is not waiting for that from you.")
        return prompt

    def _with_consequences(self, log: Log[StateT]) -> Sequence[Event]:
        for index in range(len(log.state.boards)):
            while is_blocked(log.state.boards[index]):
                log.add(pass_stage(log.state.boards[index]))
        if log.state.in_play:
            self.settle(log)
        self._pay_debts(log)
        if not log.state.over and not log.state.in_play and (reason := self.ending(log.state)):
            log.add(TableEnded(reason, log.state.scores))
            self._pay_debts(log)
        self._cash_out(log)
        return log.events

    def _pay_debts(self, log: Log[StateT]) -> None:
        purse = log.state.purse
        if purse is None or not purse.debts or log.state.in_play:
            return
        paid = purse.payment()
        log.add(paid, *([Raked(sum(paid.rakes))] if any(paid.rakes) else []))
        for participant in log.state.participants:
            if not log.state.over and purse.stacks[participant] + paid.gains[participant] == 0:
                self.go_broke(log, participant)

    def _cash_out(self, log: Log[StateT]) -> None:
        """One who leaves in the middle of a game gets his chips when that game is paid for."""
        state, purse = log.state, log.state.purse
        if purse is None:
            return
        for participant, stack in enumerate(purse.stacks):
            if (
                stack
                and (state.over or participant not in state.participants)
                and not purse.has_debts_with(participant)
            ):
                log.add(CashedOut(participant, stack))
