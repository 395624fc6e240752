"""What a player may do unasked: the game's extras, and beside them the room's own, for seats and pauses."""

from collections.abc import Mapping

from msgspec.structs import replace

from backroom.bots import registry as bots
from backroom.core.errors import BadInput
from backroom.core.events import Participant
from backroom.core.prompts import Choice, Prompt
from backroom.runtime.model import events
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import LONGEST_RECESS, NOTICE_TO_RESUME
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.options import DAY
from backroom.runtime.model.table import Table

UNSEATED = -1  # stands for the participant in a prompt that is for a player, seated or not

MOST_PROPOSALS = 3  # by one player in one game or hand
_PROPOSALS: Mapping[str, events.ProposalKind] = {"pause": "pause", "adjourn": "adjournment", "resume": "resumption"}
_COST_OF_ADJOURNING = (
    f"Once everybody agrees, play stops for up to {LONGEST_RECESS['adjournment'] // DAY} days. It goes on sooner "
    f"when you are all ready, or {NOTICE_TO_RESUME['adjournment'] // DAY} days after one of you asks."
)


def extras_for(table: Table, player: PlayerId | None, participant: Participant | None) -> Prompt | None:
    of_game = None
    if participant is not None and table.seating.status == "playing":
        of_game = table.game.extras(table.state, participant)
    if of_game and table.room_options.rated:
        of_game = replace(of_game, choices=tuple(_when_rated(table, choice) for choice in of_game.choices))
    choices = seating_choices(table, player) + recess_choices(table, player)
    if of_game and table.recess.kind:  # play has stopped, but nobody is held at the table
        choices += tuple(choice for choice in of_game.choices if choice.id == "leave")
        return replace(of_game, choices=choices, streamed=tuple(choice.id for choice in choices)) if choices else None
    if not choices:
        return of_game
    if of_game:
        streamed = of_game.streamed + tuple(choice.id for choice in choices)
        return replace(of_game, choices=of_game.choices + choices, streamed=streamed)
    prompt_id = f"seats-{table.proof.round}" if table.seating.started else "waiting"
    return Prompt(prompt_id, UNSEATED if participant is None else participant, "extras", choices)


def _when_rated(table: Table, choice: Choice) -> Choice:
    """Leaving that costs no points may still cost a rating."""
    if choice.id != "leave" or not (choice.cost or table.game.quitting_events):
        return choice
    is_quitting = table.game.quitting_events and (table.game.is_session(table.options) or not choice.cost)
    sentences = choice.cost, "You are ranked last for leaving early." if is_quitting else None, "This table is rated."
    return replace(choice, cost=" ".join(filter(None, sentences)))


def seating_choices(table: Table, player: PlayerId | None) -> tuple[Choice, ...]:
    seating = table.seating
    if player is None or not table.takes_sitters or seating.occasion:
        return ()
    if player != seating.host:
        return (Choice("leave", "Leave the table"),) if not seating.started and player in seating.people else ()
    choices = []
    if not seating.started and seating.people and _enough_to_start(table):
        choices.append(Choice("start", "Start with the empty seats", cost=_cost_of_starting(table)))
    if seating.people and seating.empty_seats and not table.room_options.rated:
        cost, levels = _cost_of_filling(table), bots.levels(table.game.key)
        label = "Fill the empty seats with bots"
        if kept := sum(seating.seats[seat].reserved_for is not None for seat in seating.empty_seats):
            taken = "a seat that is kept for somebody" if kept == 1 else f"{kept} seats that are kept for others"
            cost = " ".join(filter(None, (f"This gives away {taken}.", cost)))
            if kept == len(seating.empty_seats):
                label = "Give the kept seat to a bot" if kept == 1 else "Give the kept seats to bots"
        choices.append(Choice("fill", label, cost=cost))
        choices += [Choice(f"fill:{level}", f"Fill them with {level} bots", cost=cost) for level in levels]
    if not seating.started:
        choices.append(Choice("close", "Close the table", cost=_cost_of_closing(table)))
    return tuple(choices)


def _cost_of_starting(table: Table) -> str | None:
    seating = table.seating
    state = table.game.start(table.options, [seating.sitter(participant) for participant in seating.present])
    stays_open = table.game.takes_newcomers(state) and not table.room_options.rated
    return None if stays_open else "Once the game has begun, nobody else can sit down."


def _cost_of_filling(table: Table) -> str | None:
    """Where players come and go, the host can have a bot's chair back, unless the table would end without it."""
    game = table.game
    needs_all = game.has_end(table.options) and len(table.seating.seats) <= game.seats[0]
    if game.seats_change and game.is_session(table.options) and not needs_all:
        return None
    if table.room_options.private:
        return "The bots keep those seats. The table is private, so a friend who comes later cannot play or watch."
    return "The bots keep those seats, so a friend who comes later can only watch."


def _cost_of_closing(table: Table) -> str:
    has_company = any(player != table.seating.host for player in table.seating.people)
    words = "Everybody here loses his seat, and nobody" if has_company else "Nobody"
    return f"{words} can sit down by this link again.{' Every buy-in goes back.' if table.room_options.stakes else ''}"


def arrange_seats(change: Change, player: PlayerId, choice: str) -> None:
    """Carries out one of `seating_choices`."""
    table = change.table
    match choice.partition(":"):
        case ("start", _, _):
            change.start()
        case ("close", _, _):
            change.close("cancelled")
        case ("leave", _, _):
            for participant in table.played_by(player):
                change.record(events.SeatFreed(table.seating.sittings[participant].seat))
        case ("fill", _, level):
            for seat in table.seating.empty_seats:
                change.seat(seat, None, level or bots.default_level(table.game.key))


def _enough_to_start(table: Table) -> bool:
    try:
        table.game.check_seats(table.options, len(table.seating.sittings))
    except BadInput:
        return False
    return True


def recess_choices(table: Table, player: PlayerId | None) -> tuple[Choice, ...]:
    recess, people = table.recess, table.seating.people
    if table.seating.status != "playing" or player not in people or len(people) < 2:
        return ()
    has_agreed = recess.proposal is not None and player in recess.proposal.agreed
    if recess.kind:
        return () if has_agreed else (Choice("resume", "Play on"),)
    if has_agreed:
        return (Choice("disagree", "Withdraw"),)
    if recess.proposal:
        cost = _COST_OF_ADJOURNING if recess.proposal.kind == "adjournment" else None
        return Choice("agree", f"Agree to the {recess.proposal.kind}", cost=cost), Choice("disagree", "Decline")
    if recess.proposers.count(player) >= MOST_PROPOSALS:
        return ()
    pause, adjourn = (
        Choice("pause", "Propose a pause"),
        Choice("adjourn", "Propose to adjourn", cost=_COST_OF_ADJOURNING),
    )
    return (pause,) if table.seating.occasion else (pause, adjourn)  # a whole tournament would wait


def answer_recess(change: Change, player: PlayerId, choice: str) -> None:
    """Carries out one of `recess_choices`."""
    if choice == "disagree":
        change.record(events.RecessDeclined(player))
    elif change.table.recess.proposal:
        change.record(events.RecessAgreed(player))
    else:
        change.record(events.RecessProposed(player, _PROPOSALS[choice]))
    proposal = change.table.recess.proposal
    if proposal and set(proposal.agreed) >= set(change.table.seating.people):
        change.record(events.RecessEnded() if proposal.kind == "resumption" else events.RecessBegan(proposal.kind))
