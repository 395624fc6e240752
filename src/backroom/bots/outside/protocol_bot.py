"""A bot whose decisions are made by a program that speaks the engine protocol."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from backroom.bots.backgammon import BACKGAMMON_BOTS, stakes_for
from backroom.bots.outside.program import EngineFault, Program
from backroom.core.errors import BadInput
from backroom.core.prompts import ADVISE, Answer, Prompt
from backroom.core.records import Record
from backroom.engine.backgammon.depth import depth_of
from backroom.games.backgammon.board.view import BoardView
from backroom.games.backgammon.notation import read_play, write_play
from backroom.games.backgammon.plays import legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.series.view import TableView

OWN_BOT = BACKGAMMON_BOTS.levels["expert"]  # for what an engine cannot be asked, such as a resignation
_QUOTED = 200  # characters of a bad answer


class ListedPlay(Record):
    play: str | None = None
    after: str | None = None


class ListedDoublet(Record):
    die: int


class Reply(Record):
    """The least that an engine need say."""

    plays: list[ListedPlay] = []  # noqa: RUF012
    doublets: list[ListedDoublet] = []  # noqa: RUF012
    double: bool | None = None
    accept: bool | None = None
    take: float | None = None
    error: str | None = None


class ProtocolBot:
    """Raises `EngineFault` where the program fails, and starts it again for the next decision."""

    def __init__(self, name: str, command: Sequence[str], plies: int = 2, *, in_background: bool = False) -> None:
        depth_of(plies)
        self._name, self._plies, self._program = name, plies, Program(command, in_background=in_background)

    def __call__(self, view: TableView, prompt: Prompt, random: Random) -> Answer:
        if len(prompt.choices) == 1 or prompt.kind not in ("play", "name", "extras", "cube", "take", "join"):
            return OWN_BOT(view, prompt, random)
        request = msgspec.json.encode(request_for(view.board, self._plies))
        try:
            with self._program.process() as process:
                return _answer_in(process.ask(request), view.board, prompt)
        except EngineFault as fault:
            raise EngineFault(f"The engine {self._name[:60]!r} {fault}. It was asked {request.decode()}") from None

    def close(self) -> None:
        self._program.close()


def request_for(board: BoardView, plies: int) -> dict[str, Any]:
    """Whatever has its default is left out, so that an engine need know no more than its own game calls for."""
    terms, stage, stakes = board.terms, board.stage, stakes_for(board, board.turn or 0)
    options: dict[str, object] = {name: True for name in ("jacoby", "beaver") if getattr(stakes, name)}
    options |= {name: True for name in ("bar_first", "per_man") if getattr(terms, name)}
    if terms.triple != "home":
        options["triple"] = terms.triple
    if terms.rules.variant.acey_deucey_doubles:
        options["max_doublings"] = stakes.doublings
    request: dict[str, object] = {
        "variant": terms.variant != "standard" and terms.variant,
        "cube": stakes.cube > 1 and {"value": stakes.cube, "owner": stakes.owner},
        "away": stakes.away,
        "crawford": stakes.crawford,
        "cubeless": stakes.cubeless,
        "options": options,
    }
    if board.due != "play" or stage is None:
        request |= {"op": "name" if board.due == "name" else "cube"}
    elif stage.kind == "roll":
        request |= {"op": "hint", "limit": 1, "dice": (stage.high, stage.low), "first_throw": stage.first_throw}
    else:
        request |= {"op": "hint", "limit": 1, "stage": {"die": stage.high, "steps": stage.steps, "kind": stage.kind}}
    given = {name: value for name, value in request.items() if value}
    return {"op": given["op"], "position": str(board.seen_by(board.turn or 0)), **given, "plies": plies}


def _answer_in(line: bytes, board: BoardView, prompt: Prompt) -> Answer:
    try:
        reply = msgspec.json.decode(line, type=Reply)
        if reply.error is not None:
            raise EngineFault(f"refused: {reply.error[:_QUOTED].rstrip('.')!r}")
        answer = Answer(_choice_in(reply, board, prompt))
        prompt.check(answer)
    except EngineFault:
        raise
    except (BadInput, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        quoted, cause = line[:_QUOTED].decode(errors="replace").strip(), str(error)[:_QUOTED].rstrip(".")
        raise EngineFault(f"answered {quoted!r}: {cause}") from None
    return answer


def _choice_in(reply: Reply, board: BoardView, prompt: Prompt) -> str:
    prefix = ADVISE if prompt.kind == "extras" else ""
    if board.due == "play":
        return prefix + _play_in(reply, board)
    if board.due == "name":
        if not reply.doublets:
            raise BadInput("It lists no `doublets`.")
        return f"{prefix}{reply.doublets[0].die}-{reply.doublets[0].die}"
    if reply.double is None or reply.accept is None:
        raise BadInput("A cube action needs `double` and `accept`.")
    take = 0.0 if reply.take is None else reply.take
    if prompt.kind == "cube":
        return "double" if reply.double else "roll"
    if prompt.kind == "join":
        return "join" if take > -1 else "decline"
    may_beaver = any(choice.id == "beaver" for choice in prompt.choices)
    return "beaver" if may_beaver and take < 0 else "take" if reply.accept else "drop"


def _play_in(reply: Reply, board: BoardView) -> str:
    assert board.stage
    rules, best = board.terms.rules, reply.plays[0] if reply.plays else ListedPlay()
    plays = legal_plays(rules, board.seen_by(board.turn or 0), board.stage)
    if best.after is None:
        if best.play is None:
            raise BadInput("It lists no play, with its `play` or its `after`.")
        return write_play(read_play(best.play, plays).steps)
    after, results = Position.parse(best.after, rules.variant).board, plays.boards()
    if after not in results:
        raise BadInput("No legal play leads there.")
    return write_play(plays[results.index(after)].steps)
