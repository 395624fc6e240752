"""GNU Backgammon as a judge, at its usual settings."""

import json

from backroom.bots.outside.commands import GNUBG, command_for
from backroom.bots.outside.program import Process
from backroom.engine.backgammon.answers import Chances, CubeAction


class Gnubg:
    def __enter__(self):
        self._process = Process(command_for(GNUBG), in_background=False)
        return self

    def __exit__(self, *error):
        self._process.end()

    def cube(self, position, stakes, plies):
        answer = self._ask(position, stakes, op="cube", plies=plies)
        return CubeAction(answer["no_double"], answer["take"], Chances(0, 0, 0, 0, 0), barred=stakes.bar_to_doubling)

    def _ask(self, position, stakes, **request):
        """For money."""
        request |= {"position": str(position), "cubeless": stakes.cubeless, "options": {"jacoby": stakes.jacoby}}
        request["cube"] = {"value": stakes.cube, "owner": stakes.owner}
        return json.loads(self._process.ask(json.dumps(request).encode()))
