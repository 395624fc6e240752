"""What the pages are told of a review, and of the variants that they draw."""

from typing import Annotated

from msgspec import Meta

from backroom.core.records import Record
from backroom.features.reviews.own_names import MOST_NAMES
from backroom.games.backgammon.kernel.flags import NAMES_DOUBLET
from backroom.games.backgammon.variants import VARIANTS, Rules
from backroom.study.backgammon.advice import Analysis
from backroom.study.backgammon.match import LONGEST_NAME
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.review.summary import Summary

VARIANT_FACTS = {
    key: {
        "name": variant.name,
        "start": variant.start,
        "route": variant.route,
        "contact": variant.contact,
        "men": variant.men,
        "cube": variant.cube,
        "waiting": variant.has_waiting_men,
        "names": bool(variant.flags & NAMES_DOUBLET),
        "doublesStake": variant.acey_deucey_doubles,
        "earnsHits": variant.earns_hits,
        "largest": Rules(key).largest_result,
    }
    for key, variant in VARIANTS.items()
}


class ReviewView(Summary):
    id: str
    table: str | None
    created: float  # Unix seconds
    played_as: tuple[int, ...]  # the players that the viewer was
    second_looks: tuple[int, ...]  # by game: the marked decisions that are yet to be judged at the level `deep`


class Claim(Record, forbid_unknown_fields=True):
    played_as: Annotated[tuple[int, ...], Meta(max_length=200)] = ()


class OwnPart(Record):
    """What only one reader is told of a review."""

    may_deepen: bool  # his deeper searches and rollouts are kept with it
    notes: list[Note]


class OwnNames(Record, forbid_unknown_fields=True):
    names: Annotated[list[Annotated[str, Meta(max_length=LONGEST_NAME)]], Meta(max_length=MOST_NAMES)]


class Deepened(Record):
    analysis: Analysis
    trials: int  # of the rollout so far; 0 for a search


class Imported(Record):
    id: str  # of its review
    is_new: bool  # and not on his list already


class ZipProgress(Record):
    """A file that has neither a match nor a problem did not look like a match's, and was passed over."""

    file: str
    done: int
    total: int
    match: Imported | None = None
    problem: str | None = None
    is_stopped: bool = False  # the rest were not tried
