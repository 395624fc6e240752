"""Reads Jellyfish transcripts, `.mat` or `.txt`, as the many sites and programs write them."""

import re

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.games.backgammon.notation import ENTRY, Move, Stop, read_moves
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Side, Terms
from backroom.games.backgammon.variants import VARIANTS
from backroom.study.backgammon.formats.game_builder import GameBuilder
from backroom.study.backgammon.formats.mat_layout import Cell, GameText, Layout, read_layout
from backroom.study.backgammon.formats.match_builder import VARIATIONS, MatchBuilder, position_of
from backroom.study.backgammon.match import Details, Match, tidy_name
from backroom.study.backgammon.xgid import read_xgid

_BLOCKED = re.compile(r"(?:can\s*not|can['’]?t|unable to|no)\s+(?:move|play|enter)s?\.?|dances?|fans?", re.I)
_UNKNOWN = re.compile(r"[?\s.-]*|illegal\s+(?:play|move)", re.I)
_DUMP = re.compile(r"illegal\s+play\s*\((.*)\)", re.I)
_PLAIN_MOVES: dict[str, Move] = {
    f"{source}/{target}": (Stop(source), Stop(target)) for source in range(1, ENTRY + 1) for target in range(ENTRY + 1)
}
_MOST_PLAIN_MOVES = 8
_MONEY_LENGTHS = (0, 99999)
_GALAXY_LIMITS = (4, 8, 16)
_USUAL_INDENT = 2  # a result in the left-hand column has at least this, unless the file has lost its spacing


def read_mat(text: str) -> Match:
    layout = read_layout(text)
    match_builder = _heading(layout)
    if _is_galaxy_money(layout):
        match_builder.length, match_builder.terms = 0, replace(match_builder.terms, jacoby=True)
        reason = f"Backgammon Galaxy writes a money game's limit of {layout.length} as a match's length"
        match_builder.warn(layout.games[0].number, None, f"{reason}; judged as money play under the Jacoby rule.")
    for game, following in zip(layout.games, [*layout.games[1:], None], strict=False):
        score = game.score or match_builder.score
        builder = match_builder.begin_game(game.number)
        if game.names and match_builder.names == ("", ""):
            match_builder.names = _without_rating(game.names[0]), _without_rating(game.names[1])
        for line in game.remarks:
            match_builder.warn(game.number, line, "This line is not part of a transcript, and is left out.")
        for line in game.repeats:
            match_builder.warn(game.number, line, "The heading is repeated here, and is left out.")
        _play_through(game, builder)
        match_builder.terms = replace(match_builder.terms, variant=builder.terms.variant)
        _settle(game, builder, score, following.score if following else None, match_builder.length)
        match_builder.end_game(game.number, builder, score)
    if match_builder.names == ("", ""):
        match_builder.names = layout.tags.get("player1", ""), layout.tags.get("player2", "")
    if layout.length is None and layout.games:
        match_builder.warn(layout.games[0].number, layout.games[0].line, "No length is given; judged as money play.")
    return match_builder.match()


def _heading(layout: Layout) -> MatchBuilder:
    tags = layout.tags
    is_on = {name: value.lower() in ("on", "yes", "true", "1") for name, value in tags.items()}
    variation = tags.get("variation") or VARIATIONS["standard"]
    keys = [key for key, name in VARIATIONS.items() if variation.lower() in (name.lower(), key)]
    if not keys:
        raise BadInput(f"The variation {variation[:30]!r} is not one of {', '.join(VARIATIONS.values())}.")
    date = re.fullmatch(r"([0-9]{4})[./-]([0-9]{2})[./-]([0-9]{2})", tags.get("eventdate", ""))
    event, stage, site = (tidy_name(tags.get(name, "")) for name in ("event", "round", "site"))
    limit = int(tags["cubelimit"]) if re.fullmatch("[0-9]{1,9}", tags.get("cubelimit", "")) else None
    return MatchBuilder(
        length=0 if layout.length is None or layout.length in _MONEY_LENGTHS else layout.length,
        terms=Terms(keys[0], cube=limit != 1, jacoby=is_on.get("jacoby", False), beaver=is_on.get("beaver", False)),
        cube_limit=limit,
        crawford_rule=is_on.get("crawford", True),
        details=Details(event, stage, site, "-".join(date.groups()) if date else ""),
    )


def _is_galaxy_money(layout: Layout) -> bool:
    site = layout.tags.get("site", "").lower().replace(" ", "")
    scores = [game.score for game in layout.games]
    return site.startswith("backgammongalaxy") and layout.length in _GALAXY_LIMITS and scores == [(0, 0)]


def _without_rating(name: str) -> str:
    return re.sub(r",\s*[0-9]{3,4}(?:\.[0-9]+)?$", "", name)


def _play_through(game: GameText, builder: GameBuilder) -> None:
    acts = [cell for cell in game.cells if cell.kind in ("throw", "double", "take", "drop")]
    expected = int(len(acts) > 1 and acts[1].side != 1)  # the side of a lone cell whose column is in doubt
    for cell in game.cells:
        builder.line, side = cell.line, expected if cell.side is None else cell.side
        try:
            match cell.kind:
                case "throw":
                    _throw(cell, side, builder)
                case "double":
                    value = re.search(r"[0-9]{1,9}", cell.rest)
                    builder.double(side, int(value[0]) if value else None)
                case "take" | "drop":
                    builder.answer(side, takes=cell.kind == "take")
                case "set_up":
                    _set_up(cell.rest, builder)
                    continue
                case _:
                    continue
        except BadInput as error:
            raise BadInput(f"Line {cell.line}: {error}") from None
        expected = 0 if game.has_columns else 1 - side


def _throw(cell: Cell, side: Side, builder: GameBuilder) -> None:
    dice = int(cell.word[0]), int(cell.word[-1])
    if 0 in dice and _UNKNOWN.fullmatch(cell.rest):  # some sites write 00 for the turn at which a player resigned
        return
    if not all(1 <= die <= 6 for die in dice):
        raise BadInput(f"A die shows 1 to 6, so {cell.word} cannot be thrown.")
    if dump := _DUMP.match(cell.rest):
        position = _dumped_position(dump[1], side, builder)
        if not builder.actions and position == position.flipped() != Position.start():
            _start_from(position, builder)
        else:
            builder.play_to(side, dice, position)
    elif _BLOCKED.fullmatch(cell.rest) or _UNKNOWN.fullmatch(cell.rest):
        builder.leave_unplayed(side, dice, said_blocked=bool(_BLOCKED.fullmatch(cell.rest)))
    else:
        builder.play(side, dice, _moves(cell.rest))


def _start_from(position: Position, builder: GameBuilder) -> None:
    """DailyGammon gives another start as an illegal first play. No one player's move could leave both sides alike."""
    variant = next(
        (key for key in VARIATIONS if str(Position.start(VARIANTS[key])) == str(position)), builder.terms.variant
    )
    builder.terms = replace(builder.terms, variant=variant)
    builder.set_up(Position.parse(str(position), VARIANTS[variant]))


def _moves(text: str) -> list[Move]:
    """Even a man that goes backwards, since an illegal play is recorded as it was made."""
    words = [word.removesuffix("*") for word in text.split()]
    if len(words) <= _MOST_PLAIN_MOVES and all(word in _PLAIN_MOVES for word in words):
        return [_PLAIN_MOVES[word] for word in words]
    return read_moves(" ".join(text.rstrip("!?").split()))


def _dumped_position(dump: str, side: Side, builder: GameBuilder) -> Position:
    """Snowie's list of 40 fields. Its board is the 26 before the dice, with the next player's men positive."""
    try:
        own_bar, *points, other_bar = map(int, dump.strip().rstrip(";").split(";")[-28:-2])
    except ValueError:
        points = []
    if len(points) != 24:
        raise BadInput("The position that follows 'Illegal play' is damaged.")
    position = position_of([own_bar, *points, other_bar], builder.terms.rules.variant)
    return position if side else position.flipped()


def _set_up(text: str, builder: GameBuilder) -> None:
    """The men of an XGID, the left-hand player's in capitals, and the cube's exponent, negative if it is his."""
    found = re.fullmatch(r"(\S{26})(?:/(-?[0-9]{1,2}))?", text)
    if not found:
        raise BadInput("The position that follows 'Set Pos=' is damaged.")
    exponent = int(found[2] or 0)
    builder.set_up(read_xgid(f"{found[1]}:0:0:1:00:0:0:0:0", builder.terms.rules.variant).position)
    builder.set_cube(2 ** abs(exponent), int(exponent > 0) if exponent else None)


def _settle(
    game: GameText, builder: GameBuilder, score: tuple[int, int], later: tuple[int, int] | None, length: int
) -> None:
    """The next game's score is surer than the column of a result, which some sites get wrong."""
    gains = [after - before for before, after in zip(score, later or score, strict=True)]
    gainer = gains.index(max(gains)) if max(gains) > 0 >= min(gains) else None
    win = next((cell for cell in game.cells if cell.kind == "win"), None)
    number = re.search(r"[0-9]{1,12}", win.rest) if win else None
    played_out = builder.result
    points = int(number[0]) if number else played_out.points if played_out else max(*gains, builder.cube.value)
    builder.line = win.line if win else None
    if gainer is not None:
        builder.declare(gainer, points)
    elif win:
        reach = [side for side in (0, 1) if score[side] + points >= length]
        ends_match = "match" in win.rest.lower() and len(reach) == 1
        builder.declare(reach[0] if ends_match else _column_of(win, builder), points)
    needed = length - score[played_out.winner or 0] if played_out else 0
    if played_out and needed > 0 and min(points, needed) != min(played_out.points, needed):
        builder.warn(f"The play wins {played_out.points}, but the file gives {points}, which stands.")


def _column_of(win: Cell, builder: GameBuilder) -> Side:
    if win.side is not None or win.indent >= _USUAL_INDENT:
        return win.side or 0
    if builder.result and builder.result.winner is not None:
        return builder.result.winner
    builder.warn("The spacing does not show who won, so the game goes to the leader in the race.")
    return int(builder.position.pips > builder.position.flipped().pips)
