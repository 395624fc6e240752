"""Agreeing to pause or adjourn, and to play on."""

from collections.abc import Mapping

from backroom.club.change import Change
from backroom.club.events import (
    PlayerId,
    ProposalKind,
    RecessAgreed,
    RecessBegan,
    RecessDeclined,
    RecessEnded,
    RecessProposed,
)
from backroom.club.table import Table
from backroom.core.prompts import Choice

MOST_PROPOSALS = 3  # by one player in one game or hand
_PROPOSALS: Mapping[str, ProposalKind] = {"pause": "pause", "adjourn": "adjournment", "resume": "resumption"}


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
        return Choice("agree", f"Agree to the {recess.proposal.kind}"), Choice("disagree", "Decline")
    if recess.proposers.count(player) >= MOST_PROPOSALS:
        return ()
    pause, adjourn = Choice("pause", "Propose a pause"), Choice("adjourn", "Propose to adjourn")
    return (pause,) if table.seating.occasion else (pause, adjourn)  # a whole tournament would wait


def answer_recess(change: Change, player: PlayerId, choice: str) -> None:
    """Carries out one of `recess_choices`."""
    if choice == "disagree":
        change.record(RecessDeclined(player))
    elif change.table.recess.proposal:
        change.record(RecessAgreed(player))
    else:
        change.record(RecessProposed(player, _PROPOSALS[choice]))
    proposal = change.table.recess.proposal
    if proposal and set(proposal.agreed) >= set(change.table.seating.people):
        change.record(RecessEnded() if proposal.kind == "resumption" else RecessBegan(proposal.kind))
