"""The three ways in which a prompt is answered: by a person, by a bot, and by a time-out."""

from backroom.core.errors import Refusal
from backroom.core.events import Participant
from backroom.core.prompts import Answer, Choice, Prompt
from backroom.runtime.actions import seats
from backroom.runtime.actions.extras import answer_recess, arrange_seats, extras_for, recess_choices, seating_choices
from backroom.runtime.errors import Stale
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import Clocks
from backroom.runtime.model.events import PlayerId, RecessEnded, TimeRanOut
from backroom.runtime.model.table import Table
from backroom.runtime.requests import Action


def find_prompt(table: Table, player: PlayerId, prompt_id: str) -> Prompt:
    """The player's present prompt, extras or seating of that id."""
    table.check_may_act(player)
    participants = table.played_by(player)
    for participant in participants:
        if (prompt := table.prompt_for(participant)) and prompt.id == prompt_id:
            return prompt
    for sitter in (*participants, None):  # a host need have no seat
        if (extras := extras_for(table, player, sitter)) and extras.id == prompt_id:
            return extras
    if (seating := seats.seating_prompt(table, player)) and seating.id == prompt_id:
        return seating
    if table.seating.closing:
        raise Stale("This table is over.", "table-over")
    raise Stale("That prompt is not open for you now.", "prompt-closed")


def act(change: Change, player: PlayerId, action: Action) -> None:
    table = change.table
    prompt = find_prompt(table, player, action.prompt)
    is_listed = any(choice.id == action.choice for choice in prompt.choices)
    meant = action.choice if is_listed else table.game.choice_meant(table.state, prompt, action.choice)
    answer = Answer(meant, action.amount, action.path)
    choice = _choice_made(table, prompt, answer)
    if action.cost not in (None, choice.cost or ""):
        raise Stale("The cost of that has changed, so nothing was done.", "terms-changed")
    change.add_nonce(player, action.nonce)
    if prompt.kind == seats.KIND:
        seats.arrange_seat(change, player, choice.id)
    elif choice in seating_choices(table, player):
        arrange_seats(change, player, choice.id)
    elif choice in recess_choices(table, player):
        answer_recess(change, player, choice.id)
    else:
        _end_recess_without(change, player)  # during one, he can only be leaving
        change.play(table.game.decide(table.state, prompt.participant, answer))


def act_as_bot(change: Change, prompt: Prompt, answer: Answer) -> None:
    """Does nothing if the prompt went while the bot was thinking."""
    table = change.table
    if table.is_open(prompt):
        prompt.check(answer)
        change.play(table.game.decide(table.state, prompt.participant, answer))


def time_out(change: Change, prompt: Prompt) -> None:
    table = change.table
    if table.is_open(prompt):
        change.play([TimeRanOut(prompt.participant), *table.game.on_timeout(table.state, prompt.participant)])


def expire(change: Change, clocks: Clocks, now: int) -> None:
    """Does nothing if what was due has been answered meanwhile."""
    table, due = change.table, clocks.next_due(change.table)
    if due is None or due[0] > now:
        return
    prompt = due[1]
    if clocks.timer_is_due(now):
        change.play(table.game.on_timer(table.state))
    elif prompt is None and table.recess.kind:
        change.record(RecessEnded())
    elif prompt is None:
        _abandon(change)
    elif table.seating.sittings[prompt.participant].bot:
        return
    elif clocks.show_abandonment(now):
        change.close("abandoned")
    else:
        time_out(change, prompt)


def advise_as_bot(change: Change, asked: Prompt, adviser: Participant, answer: Answer) -> None:
    """Does nothing if the decision was made while the bot was thinking."""
    table = change.table
    if table.is_open(asked):
        change.play(table.game.decide(table.state, adviser, answer))


def walk_out(change: Change, player: PlayerId) -> None:
    """Leaves on his behalf, at whatever cost the game sets."""
    _end_recess_without(change, player)
    for participant in change.table.played_by(player):
        table = change.table
        extras = table.game.extras(table.state, participant) if table.seating.status == "playing" else None
        if extras and any(choice.id == "leave" for choice in extras.choices):
            change.play(table.game.decide(table.state, participant, Answer("leave")))


def _end_recess_without(change: Change, leaver: PlayerId) -> None:
    """One who is left alone could not end it. Several keep it, since they may be away."""
    if change.table.recess.kind and len(set(change.table.seating.people) - {leaver}) < 2:
        change.record(RecessEnded())


def _choice_made(table: Table, prompt: Prompt, answer: Answer) -> Choice:
    try:
        return prompt.check(answer)
    except Refusal:
        if prompt in table.prompts:
            table.game.decide(table.state, prompt.participant, answer)  # which may refuse it in better words
        raise


def _abandon(change: Change) -> None:
    """Those who kept it waiting walk out first, or going away would undo a losing game."""
    table = change.table
    for prompt in table.prompts:
        if player := table.seating.sittings[prompt.participant].player:
            walk_out(change, player)
    if not change.table.seating.closing:
        change.close("abandoned")
