"""Writes the SGF of GNU Backgammon, with the comments and, if there is one, the review."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.kernel.board import BAR, HEAD, OFF
from backroom.games.backgammon.terms import Side
from backroom.study.backgammon.advice import arrows_of
from backroom.study.backgammon.formats import sgf_analysis
from backroom.study.backgammon.formats.exporting import names_by_side, variation_of, with_set_ups
from backroom.study.backgammon.formats.mat_writer import uses_crawford_rule
from backroom.study.backgammon.formats.sgf_reader import BAR_LETTER, COLOURS, LETTERS, OFF_LETTER, RULE_WORDS
from backroom.study.backgammon.match import Match, MatchGame, tidy_comment
from backroom.study.backgammon.review.findings import GameReview


def write_sgf(match: Match, reviews: Mapping[int, GameReview] | None = None) -> str:
    """`reviews` are of those games that have one, by their places."""
    variation = variation_of(match, ".sgf")
    trees = []
    for index, game in enumerate(match.games):
        first_cube = game.actions[0].cube if game.actions else Cube()
        automatic = first_cube if first_cube.owner is None else Cube()
        nodes = [_root(match, index, variation, automatic)]
        spelled_out = (at for at, action in enumerate(game.actions) if action.kind != "hold")
        for at, (action, needs_set_up) in zip(spelled_out, with_set_ups(game, variation, automatic), strict=True):
            if needs_set_up:
                owner = "c" if action.cube.owner is None else COLOURS[action.cube.owner].lower()
                nodes += [_set_up_node(game, action.side, action.position), f"CV[{action.cube.value}]", f"CP[{owner}]"]
            nodes += _nodes(game, at, reviews.get(index) if reviews else None)
        trees.append("(;" + "\n;".join(nodes) + ")\n")
    return "".join(trees)


def _root(match: Match, index: int, variation: str, automatic: Cube) -> str:
    game, names, details = match.games[index], names_by_side(match), match.details
    rules = {
        "NoCube": not game.terms.cube,
        "Crawford": match.length and uses_crawford_rule(match),
        "CrawfordGame": game.crawford,
        "Jacoby": game.terms.jacoby,
        RULE_WORDS.get(variation, ""): variation in RULE_WORDS,
    }
    properties = {"PW": names[0], "PB": names[1], "RU": ":".join(word for word, holds in rules.items() if holds)}
    if not index:
        properties |= {"DT": details.date, "EV": details.event, "RO": details.round, "PC": details.site}
        properties["GC"] = match.comment
    if automatic.value > 1:
        properties["CV"] = str(automatic.value)
    if (result := game.result) and result.winner is not None:
        properties["RE"] = f"{COLOURS[result.winner]}+{result.points}" + "R" * _was_given_up(result.how)
    white, black = (max(points, 0) for points in game.score)
    standing = f"MI[length:{match.length}][game:{max(game.number - 1, 0)}][ws:{white}][bs:{black}]"
    named = "".join(f"{name}[{_escaped(value)}]" for name, value in properties.items() if value)
    return f"FF[4]GM[6]CA[UTF-8]AP[Backroom:1]{standing}{named}"


def _was_given_up(how: str) -> bool:
    return how not in ("borne-off", "dropped")


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def _nodes(game: MatchGame, at: int, review: GameReview | None) -> Iterator[str]:
    """A choice not to double has no node, so its analysis and its comment go with the throw that follows."""
    action, after_hold = game.actions[at], at > 0 and game.actions[at - 1].kind == "hold"
    colour, letters = COLOURS[action.side], partial(_letters, action.side)
    said = tidy_comment(game.actions[at - 1].comment * after_hold, action.comment)
    comment = said and f"C[{_escaped(said)}]"
    if action.dice is None:
        word = "double" if action.kind == "beaver" else action.kind.removesuffix("-beaver")
        analysis = sgf_analysis.of_a_cube_action(review.judgements[at]) if review and action.kind != "beaver" else ""
        yield f"{colour}[{word}]{analysis}{comment}"
        return
    dice = f"{action.dice[0]}{action.dice[1]}"
    if play := game.legal_play(action):
        held = review.judgements[at - 1] if review and after_hold else None
        analysis = sgf_analysis.of_a_play(review.judgements[at], held, letters, action.side) if review else ""
        yield f"{colour}[{dice}{letters(arrows_of(play.steps))}]{analysis}{comment}"
        return
    yield f"PL[{colour}]DI[{dice}]{comment}"
    if action.after is not None:
        yield _set_up_node(game, 1 - action.side, action.after)


def _letters(side: Side, steps: Iterable[tuple[int, int]]) -> str:
    return "".join(_letter(place, side) for step in steps for place in step)


def _letter(place: int, side: Side) -> str:
    if place in (OFF, BAR):
        return BAR_LETTER if place == BAR else OFF_LETTER
    return LETTERS[HEAD - place if side else place - 1]


def _set_up_node(game: MatchGame, turn: Side, text: str) -> str:
    node = f"PL[{COLOURS[turn]}]AE[a:y]"
    for side, colour in enumerate(COLOURS):
        position = game.seen_by(side, text)
        men = "".join(f"[{_letter(place, side)}]" * position.men(place) for place in (*range(1, HEAD + 1), BAR))
        node += f"A{colour}{men}" if men else ""
    return node
