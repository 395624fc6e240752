"""What a player writes on a match. In a file it travels as a comment, with its tags on a last line."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.records import Record
from backroom.study.backgammon.match import LONGEST_COMMENT, Match, tidy_comment, tidy_name
from backroom.study.names import name_key

MOST_TAGS, LONGEST_TAG = 12, 30

_TAGS_LINE = "Tags: "


class Note(Record, kw_only=True, forbid_unknown_fields=True):
    at: tuple[int, int] | None = None  # the game's place, and the action's in it; none for the match as a whole
    text: Annotated[str, Meta(max_length=LONGEST_COMMENT)] = ""
    tags: Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_TAG)], ...], Meta(max_length=MOST_TAGS)] = ()

    @classmethod
    def of_comment(cls, at: tuple[int, int] | None, comment: str) -> "Note":
        text, _, last = comment.rpartition("\n")
        tags = tuple(tag.strip() for tag in last.removeprefix(_TAGS_LINE).split(","))
        has_tags = last.startswith(_TAGS_LINE) and len(tags) <= MOST_TAGS and max(map(len, tags)) <= LONGEST_TAG
        return cls(at=at, text=text, tags=tags).tidied() if has_tags else cls(at=at, text=comment)

    @property
    def comment(self) -> str:
        tags = _TAGS_LINE + ", ".join(self.tags) if self.tags else ""
        return "\n\n".join(filter(None, (self.text, tags)))

    def tidied(self) -> "Note":
        tags = (name_key(tidy_name(tag.replace(",", " ")).lstrip("#"))[:LONGEST_TAG] for tag in self.tags)
        return replace(self, text=tidy_comment(self.text), tags=tuple(dict.fromkeys(filter(None, tags)))[:MOST_TAGS])

    def joined_by(self, other: "Note") -> "Note":
        """Neither is lost, and nothing is said twice."""
        texts = (self.text,) if other.text in self.text else (self.text * (self.text not in other.text), other.text)
        return replace(self, text=tidy_comment(*texts), tags=self.tags + other.tags).tidied()


def notes_in(match: Match) -> Iterator[Note]:
    if match.comment:
        yield Note.of_comment(None, match.comment)
    for place, game in enumerate(match.games):
        yield from (Note.of_comment((place, at), each.comment) for at, each in enumerate(game.actions) if each.comment)


def with_notes(match: Match, notes: Iterable[Note]) -> Match:
    """In place of any comments that it has."""
    comments = {note.at: note.comment for note in notes}
    games = (
        replace(
            game,
            actions=tuple(replace(each, comment=comments.get((place, at), "")) for at, each in enumerate(game.actions)),
        )
        for place, game in enumerate(match.games)
    )
    return replace(match, comment=comments.get(None, ""), games=tuple(games))
