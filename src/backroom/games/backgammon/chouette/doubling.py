"""Who pays whom when a share is settled."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from backroom.core.events import Event, Participant
from backroom.core.prompts import Choice, Prompt
from backroom.games.backgammon.board.cube import ROLL, Cube, CubeHeld, Doubled, Dropped, Taken, take_or_drop
from backroom.games.backgammon.chouette.events import Declined, Paid
from backroom.games.backgammon.chouette.state import ChouetteState, Share
from backroom.games.backgammon.series.purse import Debt
from backroom.games.backgammon.terms import Side

DOUBLING_SECONDS = 10.0


def worth(state: ChouetteState, share: Share, multiple: int = 1) -> int:
    return share.count * share.cube.points(state.board, multiple)


def settle_with_box(state: ChouetteState, share: Share, winner: Side, multiple: int = 1) -> Paid:
    payer, payee = (share.participant, state.box) if winner == state.box_side else (state.box, share.participant)
    return Paid(share.participant, payer, payee, worth(state, share, multiple))


def as_debts(payments: Iterable[Paid]) -> list[Debt]:
    return [Debt(each.payer, each.payee, each.points) for each in payments]


def cube_prompts(state: ChouetteState) -> list[Prompt]:
    """First whoever may double, and then whoever must answer."""
    if state.board.turn == state.box_side:
        doubling = _ask_box_to_double(state)
    elif state.individual_cubes:
        doubling = _ask_each_to_double(state)
    else:
        doubling = _ask_team_to_double(state)
    return doubling or _ask_to_take(state)


def open_shares(state: ChouetteState) -> list[Share]:
    """Those whose cubes the side on turn may double."""
    return [share for share in state.shares if not share.offered and share.cube.is_open_to(state.board.turn)]


def being_answered(state: ChouetteState) -> Sequence[Share]:
    """The shares that the next take or drop is for."""
    box_answers_for_all = state.board.turn == state.team_side and not state.individual_cubes
    return state.offered if box_answers_for_all else state.offered[:1]


def _double(share: Share) -> Choice:
    return Choice("double", f"Double to {2 * share.cube.value}")


def _ask_box_to_double(state: ChouetteState) -> list[Prompt]:
    shares = open_shares(state)
    if not shares or state.box in state.spoken:
        return []
    if not state.individual_cubes or len(shares) == 1:
        return [state.prompt(state.box, "cube", [ROLL, _double(shares[0])])]
    seats = {sitter.participant: sitter.seat + 1 for sitter in state.sitters}
    some = [
        Choice(f"double:{','.join(map(str, chosen))}", "Double " + ", ".join(f"seat {seats[one]}" for one in chosen))
        for count in range(1, len(shares))
        for chosen in combinations(sorted(_holders(shares)), count)
    ]
    values = sorted({2 * share.cube.value for share in shares})
    every = Choice("double", f"Double all to {' or '.join(map(str, values))}")
    return [state.prompt(state.box, "cube", [ROLL, every, *some], topic=f"-of{len(shares)}")]


def _ask_each_to_double(state: ChouetteState) -> list[Prompt]:
    prompts = (
        state.prompt(share.participant, "cube", [replace(ROLL, label="No double"), _double(share)])
        for share in open_shares(state)
        if share.participant not in state.spoken
    )
    return [replace(prompt, time_limit=DOUBLING_SECONDS) for prompt in prompts]


def _ask_team_to_double(state: ChouetteState) -> list[Prompt]:
    """The captain doubles, and then each partner joins him or declines."""
    shares = open_shares(state)
    if not shares:
        return []
    if not state.offered:
        return (
            [] if state.captain in state.spoken else [state.prompt(state.captain, "cube", [ROLL, _double(shares[0])])]
        )
    partner = shares[0]
    join = Choice("join", f"Join at {2 * partner.cube.value}")
    owed = Debt(partner.participant, state.captain, worth(state, partner))
    decline = Choice("decline", f"Decline, pay {state.points_label(owed.points)}", cost=state.cost_in_chips([owed]))
    return [state.prompt(partner.participant, "join", [join, decline])]


def _ask_to_take(state: ChouetteState) -> list[Prompt]:
    shares = being_answered(state)
    if not shares:
        return []
    owed = as_debts(settle_with_box(state, share, winner=state.board.turn) for share in shares)
    points = state.points_label(sum(debt.points for debt in owed))
    choices = take_or_drop(2 * shares[0].cube.value, points, state.cost_in_chips(owed))
    taker = shares[0].participant if state.board.turn == state.box_side else state.box
    # A partner who walks out changes what a drop costs the box, who is then asked afresh.
    return [state.prompt(taker, "take", choices, topic=f"-for{shares[0].participant}-of{len(shares)}")]


def cube_action(state: ChouetteState, participant: Participant, choice: str) -> list[Event]:
    side = state.box_side if participant == state.box else state.team_side
    if choice == "roll":
        return [CubeHeld(side, participant)]
    if choice == "take":
        shares = being_answered(state)
        return [Taken(side, participant, Cube(2 * shares[0].cube.value, side, turned=True), _holders(shares))]
    if choice == "drop":
        shares = being_answered(state)
        payments = (settle_with_box(state, share, winner=1 - side) for share in shares)
        return [Dropped(side, participant, _holders(shares)), *payments]

    shares = _shares_chosen(state, participant, choice)
    if choice == "decline":
        payment = Paid(participant, participant, state.captain, worth(state, shares[0]))
        return [Declined(participant, state.captain), payment]
    return [
        Doubled(side, participant, 2 * value, _holders([share for share in shares if share.cube.value == value]))
        for value in sorted({share.cube.value for share in shares})
    ]


def _shares_chosen(state: ChouetteState, participant: Participant, choice: str) -> list[Share]:
    """A team member speaks for his own; the box for those that he lists, or else for all."""
    if participant != state.box:
        return [share for share in state.shares if share.participant == participant]
    _, _, listed = choice.partition(":")
    return [share for share in open_shares(state) if not listed or str(share.participant) in listed.split(",")]


def _holders(shares: Sequence[Share]) -> tuple[Participant, ...]:
    return tuple(share.participant for share in shares)
