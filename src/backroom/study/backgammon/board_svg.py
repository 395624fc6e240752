"""Draws a position, with the mover at the bottom, as an SVG that needs no style sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from backroom.games.backgammon.kernel.board import BAR, HEAD, OFF, WAIT, across
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Variant
from backroom.study.backgammon.situation import Situation

MAN = 30  # the width of a man, and of a point
EDGE, TALLEST = 18, 5
SLAB = 0.32  # the height of a man in the tray, in men
HALF, DEPTH = 6 * MAN, (2 * TALLEST + 1.4) * MAN
LEFT, TOP = 2 * EDGE + MAN - 8, EDGE  # where the cloth begins, with room on the left for waiting men
BAR_X, TRAY_X = LEFT + HALF + MAN * 0.6, LEFT + 2 * HALF + MAN * 2
WIDTH, HEIGHT = TRAY_X + MAN * 0.8, DEPTH + 2 * EDGE + 22
MIDDLE = TOP + DEPTH / 2

FRAME, INK, WELL, CLOTH, GLOW = "#4d301d", "#e3cba2", "#22140b", "#245445", "#ffd772"
RIM, BRASS = "#8d7f68", "#e6b95c"
POINT_COLOURS, MEN_COLOURS = ("#97432f", "#c9b184"), ("#f8f0de", "#27221f")

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # on a grid of three by three


def board_svg(
    variant: Variant,
    situation: Situation,
    *,
    caption: str,
    dice: Sequence[int],
    has_cube: bool,
    steps: Sequence[tuple[int, int]] = (),
) -> str:
    """`steps`, each from and to, are drawn as arrows."""
    men = situation.position
    label = escape(f"{variant.name}: {men}. {caption}")
    parts = [
        *_board(),
        *_men(variant, situation),
        *_dice(dice, situation.mover_on_top),
        _cube(variant, situation) * has_cube,
        *_arrows(men, steps),
        _text(WIDTH / 2, HEIGHT - 13, f"{caption} Pips {men.pips}–{men.flipped().pips}.", INK),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH:g}" height="{HEIGHT:g}" '
        f'viewBox="0 0 {WIDTH:g} {HEIGHT:g}" role="img" font-family="sans-serif" text-anchor="middle">'
        f"<title>{label}</title>{''.join(parts)}</svg>"
    )


def _tag(name: str, inside: str = "", **attributes: float | str) -> str:
    values = {key: value if isinstance(value, str) else f"{value:.4g}" for key, value in attributes.items()}
    written = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in values.items())
    return f"<{name} {written}>{inside}</{name}>"


def _text(x: float, y: float, words: object, colour: str, size: float = 11) -> str:
    return _tag("text", escape(str(words)), x=x, y=y + size * 0.36, fill=colour, font_size=size, font_weight="600")


def _square(x: float, y: float, size: float, colour: str) -> str:
    return _tag("rect", x=x - size / 2, y=y - size / 2, width=size, height=size, rx=5, fill=colour, stroke=RIM)


def _spot(place: int, height: float, theirs: bool = False) -> tuple[float, float]:
    """The centre of a man, `height` men up a stack. A point is in the mover's numbers, whoever stands on it."""
    if place == BAR:
        return BAR_X, MIDDLE + (1.3 + height) * MAN * (1 if theirs else -1)
    if place in (OFF, WAIT):
        x, on_top = TRAY_X if place == OFF else LEFT / 2, theirs
    else:
        column, on_top = (place - 13, True) if place > 12 else (12 - place, False)
        x = LEFT + (column + 0.5 + 1.2 * (column > 5)) * MAN
    return x, TOP + (height + 0.5) * MAN if on_top else TOP + DEPTH - (height + 0.5) * MAN


def _board() -> Iterator[str]:
    yield _tag("rect", width=WIDTH, height=HEIGHT, rx=10, fill=FRAME)
    for left in (LEFT, LEFT + HALF + 1.2 * MAN):
        yield _tag("rect", x=left, y=TOP, width=HALF, height=DEPTH, fill=CLOTH)
    for top in (TOP, TOP + DEPTH - TALLEST * MAN):
        yield _tag("rect", x=TRAY_X - MAN * 0.55, y=top, width=MAN * 1.1, height=TALLEST * MAN, rx=4, fill=WELL)
    for point in range(1, HEAD + 1):
        (x, base), (_, tip) = _spot(point, -0.5), _spot(point, TALLEST - 0.7)
        corners = f"{x - MAN / 2:g},{base:g} {x + MAN / 2:g},{base:g} {x:g},{tip:g}"
        yield _tag("polygon", points=corners, fill=POINT_COLOURS[point % 2])
        yield _text(*_spot(point, -0.8), point, INK, 10)


def _men(variant: Variant, situation: Situation) -> Iterator[str]:
    men, flags, turn = situation.position, variant.flags, situation.mover_on_top
    for theirs, side, other in ((False, men, men.flipped()), (True, men.flipped(), men)):
        colour, ink = MEN_COLOURS[turn ^ theirs], MEN_COLOURS[turn == theirs]
        for off in range(side.men(OFF)):
            x, y = _spot(OFF, off * SLAB - 0.24, theirs)
            yield _tag("rect", x=x - 14, y=y - 4, width=28, height=8, rx=2, fill=colour, stroke=RIM)
        for place in range(1, BAR + 1):
            below = place <= HEAD and other.is_pinned(across(flags, place))
            count, room = side.men(place), TALLEST - below - (place == BAR)
            for height in range(min(count, room)):
                x, y = _spot(across(flags, place) if theirs and place <= HEAD else place, height + below, theirs)
                yield _tag("circle", cx=x, cy=y, r=MAN / 2 - 1, fill=colour, stroke=RIM)
                yield _tag("circle", cx=x, cy=y, r=MAN / 3, fill="none", stroke=RIM, opacity=0.45)
                if count > room == height + 1:
                    yield _text(x, y, count, ink, 13)


def _dice(dice: Sequence[int], turn: bool) -> Iterator[str]:
    for index, die in enumerate(dice):
        x = LEFT + 1.5 * HALF + 1.2 * MAN + (index - (len(dice) - 1) / 2) * 33
        yield _square(x, MIDDLE, 27, MEN_COLOURS[turn])
        for row, column in (divmod(int(pip), 3) for pip in _PIPS[die]):
            yield _tag("circle", cx=x + 7 * (column - 1), cy=MIDDLE + 7 * (row - 1), r=2.5, fill=MEN_COLOURS[not turn])


def _cube(variant: Variant, situation: Situation) -> str:
    shift = 0 if variant.has_waiting_men else {"centre": 0, "mover": 1, "opponent": -1}[situation.owner]
    x, y, face = LEFT / 2, MIDDLE + shift * DEPTH * 0.44, str(64 if situation.cube == 1 else situation.cube)
    return _square(x, y, 28, BRASS) + _text(x, y, face, WELL, min(15, 42 / len(face)))


def _arrows(men: Position, steps: Sequence[tuple[int, int]]) -> Iterator[str]:
    heights = Counter({place: men.men(place) for place in range(BAR + 1)})
    for source, target in steps:
        heights[source] -= 1
        tail, tip = (
            complex(*_spot(end, heights[end] * SLAB if end == OFF else min(heights[end], TALLEST - 1)))
            for end in (source, target)
        )
        heights[target] += 1
        back = (tail - tip) / abs(tail - tip)
        half = [tail - back * (10 + 2j), tip + back * (12 - 2j), tip + back * (12 - 7j)]
        outline = [*half, tip, tip + back * (12 + 7j), tip + back * (12 + 2j), tail - back * (10 - 2j)]
        points = " ".join(f"{corner.real:.1f},{corner.imag:.1f}" for corner in outline)
        yield _tag("polygon", points=points, fill=GLOW, stroke=WELL, stroke_width=0.5)
