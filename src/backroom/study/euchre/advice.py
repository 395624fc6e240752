"""What the best bot makes of one player's choices, from that player's view alone."""

from backroom.bots.euchre.judgement import preferred
from backroom.core.prompts import Prompt
from backroom.core.records import Record
from backroom.engine.euchre.valuation import value_choices
from backroom.games.euchre.view import EuchreView

SAMPLES = 600
_SEED = 0  # so that asking again gives the same answer


class ValuedChoice(Record):
    id: str
    label: str
    points: float  # expected from the deal, less the opponents'
    winning_chance: float
    worth: float  # the winning chance, on a scale of points


class EuchreAdvice(Record):
    prompt: str
    best: str
    values: tuple[ValuedChoice, ...]  # in the order of the prompt's choices

    def worth_of(self, choice: str) -> float:
        return next(value.worth for value in self.values if value.id == choice)


def advise(view: EuchreView, prompt: Prompt) -> EuchreAdvice:
    valuations = value_choices(view, [choice.id for choice in prompt.choices], SAMPLES, _SEED)
    values = tuple(
        ValuedChoice(choice.id, choice.label, valuation.points, valuation.winning_chance, valuation.worth)
        for choice, valuation in zip(prompt.choices, valuations, strict=True)
    )
    return EuchreAdvice(prompt.id, preferred(view, valuations).choice, values)
