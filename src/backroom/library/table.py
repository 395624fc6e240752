"""Any game against bots, in memory."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from backroom.bots.registry import bot_for, default_level, levels
from backroom.core.errors import BadInput
from backroom.core.events import Left
from backroom.core.game import Game
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Ask, Prompt
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.series.view import TableView
from backroom.games.registry import game_named
from backroom.library.arguments import text, whole
from backroom.library.position import Play, Position, position_at
from backroom.library.position_state import Due, PositionState
from backroom.library.rounded_repr import RoundedRepr
from backroom.study.backgammon.situation import Situation, owner_seen_by
from backroom.terminal.session import SCREENS

ME = 0


@dataclass(frozen=True, repr=False, kw_only=True)
class Choice(RoundedRepr):
    """Something that you may do. With `min` and `max` it takes an amount, in hundredths of a chip."""

    id: str
    label: str
    min: int | None = None
    max: int | None = None


class Table:
    """You have seat 0, and bots have the others. They answer at once, so the table always waits for you or is over.

    `players` counts you too, and is by default the fewest that can play. `options` are the game's, as in the HTTP API.
    """

    def __init__(
        self,
        game: str = "standard",
        level: str | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        **options: object,
    ) -> None:
        self._game = game_named(text(game, "the game"))
        self._bot = bot_for(game, default_level(game) if level is None else text(level, "the level"))
        count = self._game.seats[0] if players is None else whole(players, "the players")
        random = Random(None if seed is None else whole(seed, "the seed"))
        self._options, self._bots_random = self._game.read_options(options), Random(random.random())
        self._table = LocalTable(self._game, self._options, count, random, time.monotonic)
        self._screen = SCREENS[self._game.family]
        self._names = ["You", "Bot"] if count == 2 else ["You", *(f"Bot {seat}" for seat in range(1, count))]
        self._told = 0  # the events that have been searched for your leaving
        self._let_bots_play()

    @property
    def choices(self) -> list[Choice]:
        """What the game waits for from you."""
        return choices_of(self._prompt)

    @property
    def extras(self) -> list[Choice]:
        """What you may do unasked, such as resign or leave."""
        return choices_of(self._game.extras(self._table.state, ME))

    @property
    def over(self) -> bool:
        return self.scores is not None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """By seat, once the table is over: a match's points, or else the net gain."""
        return None if isinstance(self._pending, Ask) else self._pending.scores

    @property
    def view(self) -> dict[str, Any]:
        """All that you may see, as the HTTP API gives it."""
        return dict(as_json(self._view()))

    @property
    def events(self) -> list[dict[str, Any]]:
        """All that you have seen happen, as the HTTP API gives it, but without `seq` and `at`."""
        return list(as_json([seen for event in self._table.events if (seen := self._game.redact(event, ME))]))

    @property
    def position(self) -> Position:
        """In a backgammon variant, your board. If you are doubled, its mover is the doubler."""
        if not isinstance(view := self._view(), TableView):
            raise BadInput(f"{self._game.name} has no board; see the table's view.")
        return position_at(state_seen(view))

    def play(self, choice: str | Choice | Play | tuple[str, int | None], amount: int | None = None) -> None:
        """Takes a choice or an extra, its id, a play or a card however it is spelt, or a hint. The bots then answer."""
        prompts = [self._prompt, self._game.extras(self._table.state, ME)]
        self._table.act(ME, answer_meant(self._game, self._view(), prompts, choice, amount))
        self._let_bots_play()

    def hint(self, level: str | None = None) -> tuple[str, int | None]:
        """The choice and the amount that a bot would make in your seat, by default the strongest."""
        bot = bot_for(self._game.key, levels(self._game.key)[-1] if level is None else text(level, "the level"))
        if self._prompt is None:
            raise BadInput("The table is over." if self.over else "You are sitting out.")
        answer = bot(self._view(), self._prompt, Random(self._prompt.id))  # so that asking changes no later play
        return answer.choice, answer.amount

    @property
    def _prompt(self) -> Prompt | None:
        prompts = self._pending.prompts if isinstance(self._pending, Ask) else ()
        return next((prompt for prompt in prompts if prompt.participant == ME), None)

    def _view(self) -> Any:
        return self._game.view(self._table.state, ME)

    def _let_bots_play(self) -> None:
        """A table with no end of its own waits while you sit out, and closes when you leave."""
        table, game, told = self._table, self._game, self._told
        while isinstance(pending := table.advance(), Ask):
            if Left(ME) in table.events[told:]:
                table.apply(game.close(table.state))
                continue
            told, prompt = len(table.events), next((each for each in pending.prompts if each.participant != ME), None)
            if prompt is None or not (game.in_play(table.state, ME) or game.has_end(self._options)):
                break
            table.act(
                prompt.participant, self._bot(game.view(table.state, prompt.participant), prompt, self._bots_random)
            )
        self._pending, self._told = pending, told

    def _repr_svg_(self) -> str | None:
        return self.position.svg() if isinstance(self._view(), TableView) else None

    def __str__(self) -> str:
        return self._screen.draw(self._view(), self._names)

    def __repr__(self) -> str:
        return f"<Table of {self._game.name}: {f'over, {self.scores}' if self.over else 'waiting for you'}>"


def answer_meant(
    game: Game[Any, Any], view: Any, prompts: Sequence[Prompt | None], choice: object, amount: int | None = None
) -> Answer:
    """What a caller has given, as an answer. The first of the `prompts` is what the game waits for."""
    if isinstance(choice, tuple) and len(choice) == 2 and amount is None:
        choice, amount = choice
    given = str(choice) if isinstance(choice, Play) else choice
    name = given.id if isinstance(given, Choice) else text(given, "a choice", "text, a Choice or a Play")
    if amount is not None:
        return Answer(name, whole(amount, "the amount"))
    if offered := next((each for prompt in prompts if prompt for each in prompt.choices if each.id == name), None):
        return Answer(name, offered.min)
    typed = SCREENS[game.family].read(name.strip(), view, prompts[0]) if name.strip() and prompts[0] else None
    return typed or Answer(name)


def choices_of(prompt: Prompt | None) -> list[Choice]:
    offered = prompt.choices if prompt else ()
    return [Choice(id=each.id, label=each.label, min=each.min, max=each.max) for each in offered]


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def state_seen(view: TableView) -> PositionState:
    """Between games it is the last one's final position, from the viewer's side."""
    board, rules = view.board, view.board.terms.rules
    mover, cube = (board.side or 0) if board.turn is None else board.turn, board.cube or Cube()
    away = board.away if board.away and all(board.away) else None
    owner = owner_seen_by(mover, cube)
    situation = Situation(
        board.seen_by(mover),
        cube=cube.value,
        owner=owner,
        length=view.length if away else 0,
        score=(view.length - away[mover], view.length - away[1 - mover]) if away else (0, 0),
        crawford=board.crawford and away is not None,
        doubled=board.offer is not None and board.offer.kind == "double" and owner != "opponent",
        jacoby=board.terms.jacoby,
        beaver=board.terms.beaver,
        mover_on_top=bool(mover),
    )
    due: Due = "throw" if board.due == "opening" else board.due
    task: Stage | Due = board.stage if due == "play" and board.stage else due
    return PositionState(rules, situation, task, cubeless=rules.variant.cube and not board.terms.cube)
