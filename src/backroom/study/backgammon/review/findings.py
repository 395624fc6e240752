"""What a review finds. These records are stored, so a new field needs a default."""

from typing import Literal

from msgspec.structs import replace

from backroom.core.records import Record
from backroom.engine.backgammon.stakes import Stakes
from backroom.study.backgammon.advice import Analysis, Candidate, CubeAdvice, Rolled
from backroom.study.backgammon.coach.wording import without_repeats
from backroom.study.backgammon.match import MatchGame

Mark = Literal["doubtful", "error", "blunder"]

THRESHOLDS: tuple[tuple[Mark, float], ...] = (("blunder", 0.12), ("error", 0.06), ("doubtful", 0.03))


class KeptRollout(Rolled):
    trial_plies: int
    truncate: int | None


class Judgement(Record, omit_defaults=True):
    """Of one action. The mover is the side on turn, so for a take or a drop it is the doubler."""

    stakes: Stakes | None = None  # the mover's; none if the action could not be judged
    counts: bool = False  # as a decision, towards the PR
    loss: float = 0.0  # of the player who acted, against his best choice
    mark: Mark | None = None
    luck: float | None = None  # of the throw, for the thrower
    standing: float | None = None  # side 0's chance afterwards: of the match if there is one, else of the game
    candidates: tuple[Candidate, ...] = ()  # best first
    made: int | None = None  # which of the candidates
    cube: CubeAdvice | None = None
    remark: str = ""  # why it was a mistake
    idea: str | None = None  # the coach's, for a marked play; empty if he had none
    plies: int | None = None  # of the search behind it, if a reader asked for a deeper one than the review's
    deep: bool = False  # it has been judged again at that level, or by a rollout
    trials: int = 0  # of the rollout behind it, if a reader asked for one
    rollout: KeptRollout | None = None  # the latest that was asked for, however short

    @property
    def analysis(self) -> Analysis:
        return Analysis(self.candidates or None, self.cube)


class GameReview(Record):
    game: MatchGame
    plies: int
    judgements: tuple[Judgement, ...]  # one for each of the game's actions

    def without_repeats(self, told: set[str]) -> "GameReview":
        """`told` has the maxims of the match's earlier games, and gains this one's."""
        judgements = (replace(each, remark=without_repeats(each.remark, told)) for each in self.judgements)
        return replace(self, judgements=tuple(judgements))

    def with_judgement(self, index: int, found: Judgement) -> "GameReview":
        return replace(self, judgements=(*self.judgements[:index], found, *self.judgements[index + 1 :]))

    @property
    def due_a_second_look(self) -> list[int]:
        """The marked decisions that have not been judged at the level `deep`."""
        return [index for index, found in enumerate(self.judgements) if found.mark and not found.deep]


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in THRESHOLDS if loss >= least), None)
