"""Draws a position with the mover at the bottom: in text, and as an SVG that needs no style sheet."""

from collections.abc import Sequence

from backroom.games.backgammon.plays import Step
from backroom.library.position_state import PositionState
from backroom.study.backgammon.advice import arrows_of
from backroom.study.backgammon.board_svg import board_svg
from backroom.terminal.backgammon_board import draw_board

SIDE_NAMES = ("White", "Black")


def text_of(state: PositionState) -> str:
    names = SIDE_NAMES[:: -1 if state.situation.mover_on_top else 1]
    return f"{draw_board(state.situation.position, state.rules.variant, (names[0], names[1]))}\n{_caption(state)}"


def svg_of(state: PositionState, steps: Sequence[Step] = ()) -> str:
    """`steps` are drawn as arrows."""
    dice = state.stage.dice if state.due == "play" else ()
    variant, caption, arrows = state.rules.variant, _caption(state), arrows_of(steps)
    return board_svg(variant, state.situation, caption=caption, dice=dice, has_cube=state.has_cube, steps=arrows)


def _caption(state: PositionState) -> str:
    situation, mover = state.situation, state.situation.mover_on_top
    facts = [f"{SIDE_NAMES[mover]}: {'has doubled' if situation.doubled else state.task_text}"]
    if (points := state.points) is not None:
        facts = [f"{SIDE_NAMES[mover ^ (points < 0)]} has won {abs(points)}" if points else "Drawn"]
    if situation.length:
        facts.append("Score {}–{} to {}".format(*situation.score, situation.length) + ", Crawford" * situation.crawford)
    if situation.cube > 1:
        owner = {"centre": "centred", "mover": f"{SIDE_NAMES[mover]}'s", "opponent": f"{SIDE_NAMES[not mover]}'s"}
        facts.append(f"Cube {situation.cube}, {owner[situation.owner]}")
    return ". ".join(facts) + "."
