"""Reviews' work for the job queue. Large things travel as JSON, so the room need never take them apart."""

import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.reviews.backlog import Indexed, JudgedGame, StoredGame, Unindexed
from backroom.features.reviews.fair_play import LiveBoards
from backroom.games.backgammon.series.state import TableState
from backroom.games.registry import GAMES
from backroom.runtime.encoding import read_entry, to_text
from backroom.runtime.model.events import TableStarted, is_room_event
from backroom.runtime.model.options import restore_options
from backroom.runtime.model.table import Table
from backroom.store.logs import EventRow
from backroom.store.tables import Heading
from backroom.study.backgammon.advice import Analysis
from backroom.study.backgammon.analysis.board_setup import PositionFile, PositionOpened, open_position
from backroom.study.backgammon.analysis.match_entry import EnteredMatch, NextEntry, Replay
from backroom.study.backgammon.analysis.questions import Effort, Question, analyse
from backroom.study.backgammon.fingerprint import fingerprint_of
from backroom.study.backgammon.formats.files import OnlyAPosition, read_match, write_match
from backroom.study.backgammon.formats.sgf_writer import write_sgf
from backroom.study.backgammon.from_table import match_of_table
from backroom.study.backgammon.match import MOST_GAME_ACTIONS, MOST_GAMES, Match, MatchGame
from backroom.study.backgammon.notes import Note, notes_in, with_notes
from backroom.study.backgammon.review.deeper import question_on, with_answer
from backroom.study.backgammon.review.findings import GameReview, Judgement
from backroom.study.backgammon.review.judge import judgements_of, look_again
from backroom.study.backgammon.review.summary import Outline, tally
from backroom.study.backgammon.season.index import index_game

PLIES = 2
_TURN_SECONDS = 0.2  # of work on one player's game, before it is another's turn
_OPENING_ACTIONS = 6  # positions so early in a game turn up in every match


class Packed(Record):
    """A match, ready for the store."""

    outline: Outline
    games: list[str]
    fingerprint: str
    notes: list[Note]


def answer_question(question: Question, live: LiveBoards) -> Analysis:
    live.refuse([question.men])
    return analyse(question)


def follow_entries(entered: EnteredMatch, live: LiveBoards) -> NextEntry:
    replay = Replay(entered)
    if replay.state.board.due == "play":
        live.refuse([replay.state.board.seen_by(0)])
    return replay.next_entry()


def open_position_file(file: PositionFile, live: LiveBoards) -> PositionOpened:
    """Nothing is judged, so a position that is in play may be opened."""
    return open_position(file)


def pack_upload(upload: tuple[bytes, str | None], live: LiveBoards) -> Packed:
    """Of a file's bytes, and its encoding if that was named."""
    try:
        match = read_match(*upload)
    except OnlyAPosition:  # whose own words name a command, which is no use on a page
        raise BadInput("This is a position, not a match; open it on the analysis board.") from None
    return _pack(match, live)


def pack_entered(entered: EnteredMatch, live: LiveBoards) -> Packed:
    return _pack(Replay(entered).match(), live)


def pack_table(heading: Heading, rows: Sequence[EventRow], names: Sequence[str], date: str, is_over: bool) -> Packed:
    """Only finished games, for as long as the table is in play."""
    game = GAMES[heading.game]
    table = Table(heading.id, game, *restore_options(game, msgspec.json.decode(heading.options)))
    events = [read_entry(game, row).event for row in rows]
    for event in events:
        table = table.evolve(event)
        if isinstance(event, TableStarted):
            break
    assert isinstance(table.state, TableState)
    # Anybody with the link can read a review, so it is made from what a spectator saw.
    public = (game.redact(event, None) for event in events if not is_room_event(event))
    match = match_of_table(game, table.state, filter(None, public), names, date)
    games = [each for each in match.games if each.result or (is_over and each.actions)]
    warnings = (f"Only the first {MOST_GAMES} games are reviewed.",) if len(games) > MOST_GAMES else ()
    kept = tuple(replace(each, actions=each.actions[:MOST_GAME_ACTIONS]) for each in games[:MOST_GAMES])
    return _pack(replace(match, games=kept, warnings=warnings), LiveBoards())


def judge_some(game: StoredGame, begun: Sequence[Judgement]) -> JudgedGame | list[Judgement]:
    """A moment's work on a game: one second look, or its first pass from where it had got to, unless that ends it."""
    if game.done:
        return _written(look_again(_review_in(game.body), game.length), game)
    played, judgements = msgspec.json.decode(game.body, type=MatchGame), list(begun)
    give_way_at = time.process_time() + _TURN_SECONDS
    for found in judgements_of(played, game.length, PLIES, len(begun)):
        judgements.append(found)
        if time.process_time() > give_way_at and len(judgements) < len(played.actions):
            return judgements
    told = msgspec.json.decode(game.maxims, type=set[str])
    judged = _written(GameReview(played, PLIES, tuple(judgements)).without_repeats(told), game)
    return replace(judged, maxims=to_text(sorted(told)))


def leave_unjudged(game: StoredGame) -> JudgedGame:
    if game.done:
        return replace(_written(_review_in(game.body), game), second_looks=0)
    played = msgspec.json.decode(game.body, type=MatchGame)
    return _written(GameReview(played, PLIES, (Judgement(),) * len(played.actions)), game)


def look_deeper(asked: tuple[StoredGame, int, Effort], live: LiveBoards) -> tuple[Question, Analysis]:
    """At one action of a game."""
    game, index, effort = asked
    question = question_on(_review_in(game.body), index, effort)
    return question, answer_question(question, live)


def keep_answer(game: StoredGame, index: int, question: Question, answer: Analysis) -> JudgedGame:
    return _written(with_answer(_review_in(game.body), game.length, index, question, answer), game)


def index_again(review: Unindexed) -> Indexed:
    match, reviews = _stored_match(review.outline, review.games)
    return Indexed(fingerprint_of(match), {place: index_game(each, place) for place, each in reviews.items()})


def export(outline: str, games: Sequence[tuple[bool, str]], notes: Sequence[Note], suffix: str) -> str:
    match, reviews = _stored_match(outline, games)
    noted = with_notes(match, notes)
    return write_sgf(noted, reviews) if suffix == ".sgf" else write_match(noted, suffix)


def _stored_match(outline: str, games: Sequence[tuple[bool, str]]) -> tuple[Match, dict[int, GameReview]]:
    """With the reviews of the games that are done, by place."""
    reviews = {place: _review_in(body) for place, (done, body) in enumerate(games) if done}
    played = tuple(
        reviews[place].game if done else msgspec.json.decode(body, type=MatchGame)
        for place, (done, body) in enumerate(games)
    )
    return msgspec.json.decode(outline, type=Outline).with_games(played), reviews


def _pack(match: Match, live: LiveBoards) -> Packed:
    """Anybody with the link can read a review, so a file's comments are taken out, to be its bringer's own notes."""
    if not match.games:
        raise BadInput("There is no game to review yet.")
    live.refuse(game.seen_by(0, each.position) for game in match.games for each in game.actions[_OPENING_ACTIONS:])
    games = [to_text(game) for game in with_notes(match, ()).games]
    return Packed(Outline.of(match), games, fingerprint_of(match), list(notes_in(match)))


def _review_in(body: str) -> GameReview:
    return msgspec.json.decode(body, type=GameReview)


def _written(review: GameReview, game: StoredGame) -> JudgedGame:
    looks = len(review.due_a_second_look)
    return JudgedGame(to_text(review), to_text(tally(review)), looks, index_game(review, game.place))
