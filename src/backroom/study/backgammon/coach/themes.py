"""The coach's ideas, gathered under the names by which a player would list his weaknesses."""

from collections.abc import Mapping

from backroom.core.records import Record


class Theme(Record):
    name: str
    ideas: tuple[str, ...] = ()  # as a `Reason` has them


THEMES: Mapping[str, Theme] = {
    "hitting": Theme("Missed hits", ("hit", "double-hit", "better-hit", "right-to-hit")),
    "attacking": Theme("Attacking blots at home", ("attack", "point-on-blot")),
    "needless-hits": Theme("Needless hits", ("loose-hit", "bait")),
    "safety": Theme("Leaving fewer shots", ("fewer-shots", "fewer-blots", "needless-risk", "forced-blot")),
    "points": Theme("Making the right point", ("point", "five-point", "bar-point", "home-board")),
    "priming": Theme("Building and keeping a prime", ("blocking-game", "block-rolls")),
    "builders": Theme("Builders, slots and covers", ("builders", "builders-against-bar", "slot", "cover")),
    "spares": Theme("Stacked and buried men", ("stack", "bury")),
    "anchors": Theme("Making and keeping an anchor", ("anchor", "their-five-point", "back-game", "ace-point")),
    "escaping": Theme("Freeing the back men", ("free-back-men", "running-game", "timing")),
    "staying": Theme("Staying back", ("know-the-race", "ace-point-split", "under-the-gun")),
    "clearing": Theme("Clearing points against contact", ("clear-from-rear", "keep-even", "next-roll")),
    "racing": Theme("Racing and bearing off", ("crossings", "waste", "men-off", "clear-six-point", "fill-gaps")),
    "gammons": Theme("Winning and saving gammons", ("gammon",)),
    "pins": Theme("Pins", ("pin", "mother")),
    "mobility": Theme("Keeping rolls playable", ("own-rolls", "next-stage")),
    "cube": Theme("The cube"),
    "other": Theme("Small slips, and plays with no one reason"),
}

_THEME_OF = {idea: key for key, theme in THEMES.items() for idea in theme.ideas}


def theme_of(idea: str | None) -> str:
    return _THEME_OF.get(idea or "", "other")
