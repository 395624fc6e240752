"""A match that was played over the board, entered throw by throw and followed by the room's own rules.

The page keeps the entries and sends them all each time, so undoing is only sending fewer. After a slip is mended it
sends the later ones too, and they are taken up again for as long as they are legal.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.events import Event, Sitter
from backroom.core.prompts import Answer, Ask, Choice, Prompt
from backroom.core.records import Record
from backroom.engine.backgammon.engine import Engine
from backroom.games.backgammon.board.events import Played, Thrown
from backroom.games.backgammon.board.turns import plays_by_id, stage_due
from backroom.games.backgammon.board.view import BoardView
from backroom.games.backgammon.match.game import TwoPlayerGame
from backroom.games.backgammon.match.state import MatchState
from backroom.games.backgammon.notation import read_play, write_play
from backroom.games.backgammon.table_rules import cube_is_dead
from backroom.games.registry import GAMES
from backroom.study.backgammon.advice import Candidate, candidate
from backroom.study.backgammon.from_table import match_of_table
from backroom.study.backgammon.match import Match, MatchAction
from backroom.study.backgammon.review.judge import stakes_of

MOST_ENTRIES, LISTED = 3000, 200

_DICE = re.compile(r"([1-6])([1-6])")
_ANSWERS = ("take", "drop", "beaver")
_RESIGNATION = re.compile(r"([01]):(resign:[0-9]{1,2})")


class EnteredMatch(Record, forbid_unknown_fields=True):
    """An entry is dice (`31`; for an opening, side 0's first), a play, a cube action, or `SIDE:resign:N`."""

    game: str = "standard"
    options: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it
    names: tuple[str, str] = ("White", "Black")
    entries: Annotated[tuple[str, ...], Meta(max_length=MOST_ENTRIES)] = ()
    redo: Annotated[tuple[str, ...], Meta(max_length=MOST_ENTRIES)] = ()  # they follow, up to the first that cannot


class EntryTaken(Record):
    """One entry as it was understood."""

    kind: Literal["dice", "play", "choice"]
    game: int
    side: int | None  # none for an opening throw that is not played
    words: str
    forced: tuple[str, ...] = ()  # the plays that followed with no need of an entry; empty text is no move


class NextEntry(Record):
    wanted: Literal["opening", "dice", "play", "choice", "nothing"]
    side: int | None  # who is to act
    choices: tuple[Choice, ...]  # before a throw, the double if it is allowed
    plays: tuple[Candidate, ...]  # the likeliest first
    resignations: tuple[Choice, ...]
    board: BoardView
    game: int
    scores: tuple[int, ...]
    taken: tuple[EntryTaken, ...]  # all of `entries`, and then as many of `redo` as were legal
    refusal: str | None  # of the next of `redo`


class Replay:
    """Passes by itself over what needs no entry: forced plays, and going on to the next game."""

    def __init__(self, entered: EnteredMatch) -> None:
        game = GAMES.get(entered.game)
        if not isinstance(game, TwoPlayerGame):
            raise BadInput(f"{entered.game[:40]!r} is not a backgammon variant for two.")
        self._game, self._names = game, entered.names
        self._start: MatchState = game.start(game.read_options(entered.options), [Sitter(0, 0), Sitter(1, 1)])
        self.state, self._events = self._start, list[Event]()
        if getattr(self._start, "resume", None):
            raise BadInput("A match is entered from its opening throw.")
        self._taken = list[EntryTaken]()
        self._refusal: str | None = None
        for number, entry in enumerate((*entered.entries, *entered.redo), 1):
            try:
                self._take(entry)
            except BadInput as error:
                if number <= len(entered.entries):
                    raise BadInput(f"Entry {number}: {error}") from None
                self._refusal = str(error)
                break

    def match(self) -> Match:
        return match_of_table(self._game, self._start, self._events, self._names)

    def next_entry(self) -> NextEntry:
        prompt, match, board = self._prompt(), self.match(), self._game.view(self.state, None).board
        wanted: Literal["opening", "dice", "play", "choice", "nothing"]
        if self.state.over:
            wanted = "nothing"
        elif prompt and prompt.kind != "cube":
            wanted = "play" if prompt.kind == "play" else "choice"
        else:
            wanted = "dice" if self.state.in_play and board.due != "opening" else "opening"
            wanted = "dice" if wanted == "opening" and self._has_a_starter() else wanted
        return NextEntry(
            wanted=wanted,
            side=prompt.participant if prompt else board.turn,
            choices=tuple(choice for choice in prompt.choices if choice.id != "roll")
            if prompt and not prompt.guided
            else (),
            plays=self._likeliest(match) if wanted == "play" else (),
            resignations=tuple(
                Choice(f"{side}:{choice.id}", choice.label)
                for side in (0, 1)
                for choice in self._game.resignations(self.state, side)
            ),
            board=board,
            game=self.state.finished + (not self.state.over),
            scores=self.state.scores,
            taken=tuple(self._taken),
            refusal=self._refusal,
        )

    def _has_a_starter(self) -> bool:
        """In tavli the last winner starts, with no opening throw."""
        between_games = not self.state.in_play and not self.state.needs_sides_drawn
        return between_games and self._game.next_game(self.state)[0].starter is not None

    def _likeliest(self, match: Match) -> tuple[Candidate, ...]:
        board, game = self.state.board, match.games[-1]
        standing = MatchAction("play", board.turn, board.mover, board.position, self.state.cube)
        stakes = stakes_of(game, match.length, standing, board.turn)
        ranked = Engine(board.terms.rules).plays(board.seen_by(board.turn), stage_due(board), stakes, 1, limit=LISTED)
        return tuple(map(candidate, ranked))

    def _take(self, entry: str) -> None:
        if self.state.over:
            raise BadInput("The match is over.")
        if len(self._taken) == MOST_ENTRIES:
            raise BadInput(f"A match has at most {MOST_ENTRIES:,} entries.")
        known = len(self._events)
        taken = self._enter(entry, self.state.finished + 1)
        while (prompt := self._prompt()) and len(prompt.choices) == 1:
            self._answer(prompt.participant, prompt.choices[0].id)
        plays = [event.play for event in self._events[known:] if isinstance(event, Played)]
        self._taken.append(replace(taken, forced=tuple(plays[taken.kind == "play" :])))

    def _enter(self, entry: str, game: int) -> EntryTaken:
        prompt = self._prompt()
        if resignation := _RESIGNATION.fullmatch(entry):
            side, choice = int(resignation[1]), resignation[2]
            offered = self._game.resignations(self.state, side)
            self._answer(side, choice)
            if (prompt := self._prompt()) and prompt.kind == "resignation":
                self._answer(prompt.participant, "accept")
            return EntryTaken("choice", game, side, _label(offered, choice))
        if entry == "double" and not (prompt and prompt.kind == "cube"):
            raise BadInput(self._why_no_double())
        if entry in _ANSWERS and not (prompt and prompt.kind in ("take", "beaver")):
            raise BadInput("There is no double to answer.")
        if prompt and prompt.kind == "play":
            play = write_play(read_play(entry, list(plays_by_id(self.state.board).values())).steps)
            self._answer(prompt.participant, play)
            return EntryTaken("play", game, prompt.participant, play)
        if (dice := _DICE.fullmatch(entry)) and (prompt is None or prompt.kind == "cube"):
            if prompt:
                self._answer(prompt.participant, "roll")
            events = list(self._game.resolve(self.state, (int(dice[1]), int(dice[2]))))
            self._apply(events)
            thrower = next((event.side for event in events if isinstance(event, Thrown)), None)
            return EntryTaken("dice", game, thrower, "-".join(entry))
        if prompt and entry != "leave":
            self._answer(prompt.participant, entry)
            return EntryTaken("choice", game, prompt.participant, _label(prompt.choices, entry))
        raise BadInput(f"{entry[:20]!r} is not two dice, such as 31.")

    def _why_no_double(self) -> str:
        state, board = self.state, self.state.board
        if not board.terms.cube:
            return "This game has no cube."
        if state.length == 1:
            return "The cube is not used in a match to 1."
        if not state.in_play or board.due != "throw" or state.offer:
            return "A player doubles just before a throw of his own, and after the opening one."
        if board.crawford:
            return "The Crawford game has no cube."
        name = self._names[board.mover]
        if cube_is_dead(state.cube.value, state.away(board.turn), state.length):
            return f"{name} would already win the match with this game, so cannot double."
        return f"The cube is not {name}'s to turn."

    def _prompt(self) -> Prompt | None:
        pending = self._game.pending(self.state)
        return pending.prompts[0] if isinstance(pending, Ask) else None

    def _answer(self, participant: int, choice: str) -> None:
        self._apply(list(self._game.decide(self.state, participant, Answer(choice))))

    def _apply(self, events: list[Event]) -> None:
        for event in events:
            self.state = self._game.evolve(self.state, event)
        self._events += events


def _label(choices: Iterable[Choice], chosen: str) -> str:
    return next((choice.label for choice in choices if choice.id == chosen), chosen)
