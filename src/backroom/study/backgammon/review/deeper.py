"""A deeper search or a rollout that a reader asks for, which is kept with the review and corrects its figures."""

from msgspec.structs import asdict, replace

from backroom.core.errors import BadInput
from backroom.engine.backgammon.depth import DEEP, DEEPEST, MOST_TRIALS
from backroom.engine.backgammon.engine import ROLLED_OUT
from backroom.study.backgammon.advice import Analysis, Candidate, Rolled
from backroom.study.backgammon.analysis.questions import Effort, Question
from backroom.study.backgammon.review.findings import GameReview, Judgement, KeptRollout
from backroom.study.backgammon.review.judge import LISTED, judge_again

TRIALS_THAT_COUNT = DEEP.trials  # a shorter rollout is less sure than a second look


def question_on(review: GameReview, index: int, effort: Effort) -> Question:
    """A rollout goes on from the one that is kept, if that has the same terms and the plays that are asked for."""
    game = review.game
    found = review.judgements[index] if 0 <= index < len(game.actions) else Judgement()
    if found.stakes is None or not (found.candidates or found.cube):
        raise BadInput("The review has no analysis of that action to deepen.")
    action, rules = game.actions[index], game.terms.rules
    question = Question(
        **asdict(replace(effort, only=None)),
        ask="cube" if found.cube else "name" if action.kind == "name" else "plays",
        position=str(game.seen_by(action.mover, action.position)),
        variant=rules.key,
        triple=rules.triple,
        bar_first=rules.bar_first,
        per_man=rules.per_man,
        stakes=found.stakes,
        stage=action.stage,
        also=None if found.made is None else found.candidates[found.made].after,
    )
    if effort.trials is None:
        return question
    if (kept := found.rollout) and _goes_on_from(kept, effort):
        if kept.trials + effort.trials > MOST_TRIALS:
            raise BadInput(f"A rollout has at most {MOST_TRIALS:,} trials.")
        return replace(question, earlier=Rolled(kept.trials, kept.analysis), seed=kept.trials)
    if question.ask != "plays":
        return question
    chosen = [found.candidates[0].after, *(effort.only or _likeliest(found.candidates)), *filter(None, [question.also])]
    return replace(question, only=tuple(dict.fromkeys(chosen)))


def _goes_on_from(kept: KeptRollout, effort: Effort) -> bool:
    rolled = {each.after for each in kept.analysis.candidates or ()}
    has_terms = (kept.trial_plies, kept.truncate) == (effort.trial_plies, effort.truncate)
    return has_terms and (kept.analysis.cube is not None or rolled.issuperset(effort.only or ()))


def _likeliest(candidates: tuple[Candidate, ...]) -> list[str]:
    most, margin = ROLLED_OUT
    least = candidates[0].equity - margin
    return [each.after for rank, each in enumerate(candidates[:most]) if rank < 2 or each.equity >= least]


def with_answer(review: GameReview, length: int, index: int, question: Question, answer: Analysis) -> GameReview:
    """A search replaces only a shallower one. A rollout is always kept, and is the verdict once it is long enough."""
    for each in _sharing_an_analysis(review, index):
        found = review.judgements[each]
        if trials := question.trials_in_all:
            rollout = KeptRollout(trials, answer, question.trial_plies, question.truncate)
            review = review.with_judgement(each, replace(found, rollout=rollout))
            if trials >= TRIALS_THAT_COUNT:
                review = judge_again(review, length, each, _among(found, answer), deep=True, trials=trials)
        elif question.level and _depth_of(found, review) <= DEEPEST:
            review = judge_again(review, length, each, _shortened(answer, question), deep=True)
        elif not question.level and _depth_of(found, review) < question.plies:
            review = judge_again(review, length, each, _shortened(answer, question), plies=question.plies)
    return review


def _sharing_an_analysis(review: GameReview, index: int) -> list[int]:
    """A double and its answer are judged from the same figures."""
    actions, judgements = review.game.actions, review.judgements
    if not judgements[index].cube:
        return [index]

    def subject(at: int) -> object:
        return actions[at].position, actions[at].mover, judgements[at].stakes

    return [at for at, found in enumerate(judgements) if found.cube and subject(at) == subject(index)]


def _depth_of(found: Judgement, review: GameReview) -> int:
    return DEEPEST + 1 if found.deep else found.plies or (found.cube.plies if found.cube else review.plies)


def _shortened(answer: Analysis, question: Question) -> Analysis:
    listed = (each for rank, each in enumerate(answer.candidates or ()) if rank < LISTED or each.after == question.also)
    return replace(answer, candidates=tuple(listed)) if question.ask == "plays" else answer


def _among(found: Judgement, rolled: Analysis) -> Analysis:
    """The plays that were not rolled out keep their distance from the best of those that were."""
    equities = {each.play: each.equity for each in rolled.candidates or ()}
    known = next((each for each in found.candidates if each.play in equities), None)
    if known is None or rolled.candidates is None:
        return rolled
    rest = (
        replace(each, equity=equities[known.play] - abs(known.equity - each.equity), error=None)
        for each in found.candidates
        if each.play not in equities
    )
    return replace(rolled, candidates=tuple(sorted((*rolled.candidates, *rest), key=lambda each: -each.equity)))
