"""The backgammon variants in the terminal."""

from collections.abc import Sequence

from backroom.core.events import Event
from backroom.core.prompts import Answer, Prompt
from backroom.games.backgammon.board import events
from backroom.games.backgammon.board.cube import Beavered, Doubled, Dropped, Taken
from backroom.games.backgammon.board.view import BoardView
from backroom.games.backgammon.chouette.events import CaptainChanged, Paid
from backroom.games.backgammon.chouette.view import ChouetteView
from backroom.games.backgammon.notation import read_either_notation, write_play
from backroom.games.backgammon.partnership import PartnershipView
from backroom.games.backgammon.plays import Stage, legal_plays
from backroom.games.backgammon.series.events import GameEnded, ResignationOffered, ResignationRefused
from backroom.games.backgammon.series.view import TableView
from backroom.terminal.backgammon_board import draw_board
from backroom.terminal.screen import Screen


def _names_by_side(board: BoardView, names: Sequence[str]) -> list[str]:
    return [names[side.participant] for side in board.sides]


def _describe_stage(stage: Stage) -> str:
    dice = f"{stage.high}-{stage.low}"
    return dice if stage.kind == "roll" else f"{dice} ({stage.kind}, {stage.steps} to play)"


def _draw(view: TableView, names: Sequence[str]) -> str:
    board, side = view.board, view.board.side or 0
    players = _names_by_side(board, names)
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, view.scores, strict=True))
    facts = [f"Score: {scores}" + (f", to {view.length}" if view.length else "")]
    if board.cube:
        owner = "centre" if board.cube.owner is None else players[board.cube.owner]
        facts.append(f"Cube: {board.cube.value} ({owner})")
    if board.stake > 1:
        facts.append(f"Stake: {board.stake}")
    if board.stage:
        facts.append(f"To play: {_describe_stage(board.stage)}")
    diagram = draw_board(board.seen_by(side), board.terms.rules.variant, (players[side], players[1 - side]))
    return f"{diagram}\n{'.  '.join(facts)}."


def _narrate_board(event: events.BoardEvent, players: Sequence[str]) -> str | None:
    match event:
        case events.GameStarted():
            crawford = ", the Crawford game" if event.crawford else ""
            return f"Game {event.number} of {event.terms.rules.variant.name}{crawford}."
        case events.Thrown():
            return f"{players[event.side]} threw {_describe_stage(event.stage)}."
        case events.DoubletNamed():
            return f"{players[event.side]} named {event.stage.high}-{event.stage.low}."
        case events.Played():
            stage = "" if event.stage.kind == "roll" else f" with {_describe_stage(event.stage)}"
            return f"{players[event.side]} {f'played {event.play}' if event.steps else 'could not move'}{stage}."
        case events.CubeRaised():
            return f"The opening throw was a tie, so the cube goes to {event.value}."
        case events.StakeDoubled():
            return f"The 2-1 doubles the stake to {event.stake}."
    return None


def _joins(double: Doubled, view: TableView) -> bool:
    """With a single cube the captain doubles for the team, and each partner then joins him."""
    if not isinstance(view, ChouetteView) or view.individual_cubes:
        return False
    return double.participant not in (view.box, view.captain)


def _narrate(event: Event, view: TableView, names: Sequence[str]) -> str | None:
    players = _names_by_side(view.board, names)
    match event:
        case events.BoardEvent():
            own_board = view.own_board if isinstance(view, PartnershipView) else 0
            return _narrate_board(event, players) if event.board == own_board else None
        case Doubled() if _joins(event, view):
            return f"{names[event.participant]} joined the double."
        case Doubled():
            return f"{names[event.participant]} doubled to {event.value}."
        case Taken() | Dropped() | Beavered():
            verb = {Taken: "took", Dropped: "dropped", Beavered: "beavered"}[type(event)]
            return f"{names[event.participant]} {verb}."
        case ResignationOffered():
            return f"{names[event.participant]} offered to resign, for {event.multiple} times the stake."
        case ResignationRefused():
            return f"{names[event.participant]} refused the resignation."
        case CaptainChanged():
            return f"The new captain: {names[event.captain]}."
        case Paid():
            return f"{names[event.payer]} paid {names[event.payee]} {event.points}."
        case GameEnded():
            return "The game is drawn." if event.winner is None else f"{players[event.winner]} won {event.points}."
    return None


def _read(text: str, view: TableView, prompt: Prompt) -> Answer | None:
    """A play in either notation, however it is spelt."""
    board = view.board
    if prompt.kind != "play" or board.stage is None or board.side is None:
        return None
    plays = legal_plays(board.terms.rules, board.seen_by(board.side), board.stage)
    play = read_either_notation(text, "white" if board.side == board.white else "black", plays)
    return Answer(write_play(play.steps))


BACKGAMMON_SCREEN = Screen(_draw, _narrate, _read)
