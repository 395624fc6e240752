"""The euchre bots, as the room and the duel meet them."""

from random import Random

from backroom.bots.euchre.levels import LEVELS
from backroom.bots.roster import Bout, Roster
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Ask
from backroom.games.euchre.game import Euchre
from backroom.games.euchre.options import EuchreOptions
from backroom.games.euchre.seats import SEATS


def _margin(table: LocalTable) -> float:
    blue, red = table.state.scores
    return float(blue - red)


def _warm_up() -> None:
    """Plays a deal, in which every compiled function is called."""
    game, random = Euchre(), Random(0)
    table = LocalTable(game, EuchreOptions(stick_the_dealer=True), len(SEATS), random)
    while isinstance(pending := table.advance(), Ask) and not game.rounds_played(table.state):
        [prompt] = pending.prompts
        view = game.view(table.state, prompt.participant)
        answers = [bot(view, prompt, random) for bot in LEVELS.values()]
        table.act(prompt.participant, answers[-1])


EUCHRE_ROSTER = Roster(LEVELS, "expert", lambda game: Bout({}, len(SEATS), _margin, "points a deal"), _warm_up)
