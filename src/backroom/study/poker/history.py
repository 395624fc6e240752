"""The hands of a table, as one viewer saw them."""

from collections.abc import Iterable

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.core.records import Record
from backroom.core.stakes import Raked
from backroom.games.cards import Card
from backroom.games.poker import events
from backroom.games.poker.deal import Deal
from backroom.games.poker.events import Placed
from backroom.games.poker.variants import Seat

_OF_A_HAND = (
    *(events.Posted, events.HoleCardsDealt, events.Acted, events.BetReturned, events.BetsGathered, events.BoardDealt),
    *(events.CardsShown, events.Mucked, events.EquitiesFigured, Raked, events.PotAwarded, events.HandEnded),
    *(events.RunsOffered, events.RunsChosen, events.SecondBoardDealt),
)


class HandHistory(Record):
    events: tuple[Event, ...]  # from `HandStarted` to `HandEnded`
    deal: Deal  # as it ended
    holes: dict[Seat, tuple[Card, ...]]  # the viewer's own cards, and those that were shown
    places: tuple[Placed, ...] = ()  # of those whose sit-and-go ended with it

    @property
    def number(self) -> int:
        return self.deal.number

    @property
    def rake(self) -> int:
        return self.deal.outcome.rake if self.deal.outcome else 0


def histories(seen: Iterable[Event | None]) -> list[HandHistory]:
    """The hands that were played to their end. The events must already be redacted, and any others are passed over."""
    finished: list[HandHistory] = []
    start, rest = None, []
    for event in seen:
        if isinstance(event, events.HandStarted):
            start, rest = event, list[Event]()
        elif isinstance(event, Placed) and start and finished and finished[-1].number == start.number:
            finished[-1] = replace(finished[-1], places=(*finished[-1].places, event))
        elif start and event and isinstance(event, _OF_A_HAND):
            rest.append(event)
            if isinstance(event, events.HandEnded) and not event.void:
                known = (each for each in rest if isinstance(each, events.HoleCardsDealt | events.CardsShown))
                holes = {each.seat: each.cards for each in known}
                finished.append(HandHistory((start, *rest), Deal.begin(start).after(rest), holes))
    return finished
