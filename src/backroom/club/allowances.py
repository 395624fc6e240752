"""How long a table's clock gives for one prompt."""

from backroom.club.options import DAY
from backroom.club.table import Table
from backroom.core.prompts import Prompt
from backroom.core.records import Record


class Allowance(Record):
    seconds: float
    has_bank: bool = False  # whether his bank runs once they are gone


def allowance_for(table: Table, prompt: Prompt) -> Allowance | None:
    """None where there is no hurry."""
    if table.seating.sittings[prompt.participant].bot:
        return _wait_for_advice(table, prompt)
    options, others_wait = table.room_options, len(table.seating.people) > 1
    if prompt.time_limit:
        shortest = min(prompt.time_limit, options.action_seconds or prompt.time_limit)
        return Allowance(shortest) if others_wait else None
    if options.bank_seconds:
        return Allowance(options.delay_seconds, has_bank=True)
    seconds = options.days_per_move * DAY or options.action_seconds
    return Allowance(seconds, has_bank=True) if seconds and others_wait else None


def _wait_for_advice(table: Table, prompt: Prompt) -> Allowance | None:
    advisers = (table.seating.sittings[participant] for participant in prompt.advisers)
    seconds = table.room_options.advice_seconds
    return Allowance(seconds) if seconds and any(each.player and not each.left for each in advisers) else None
