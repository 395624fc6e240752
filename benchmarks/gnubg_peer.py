"""GNU Backgammon as a judge and a peer, at its usual settings."""

import json

import psutil

from backroom.bots.outside.commands import GNUBG, command_for
from backroom.bots.outside.program import Process
from backroom.engine.backgammon.answers import Chances, CubeAction


class Gnubg:
    """It sleeps 10 ms in every call, so CPU time is the fair measure."""

    def __enter__(self):
        self._process = Process(command_for(GNUBG), in_background=False)
        return self

    def __exit__(self, *error):
        self._process.end()

    def play(self, position, stage, stakes, plies):
        return self._ask(position, stakes, op="hint", dice=(stage.high, stage.low), plies=plies)

    def cube(self, position, stakes, plies):
        answer = self._ask(position, stakes, op="cube", plies=plies)
        return CubeAction(answer["no_double"], answer["take"], Chances(0, 0, 0, 0, 0), barred=stakes.bar_to_doubling)

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def _ask(self, position, stakes, **request):
        """For money."""
        request |= {"position": str(position), "cubeless": stakes.cubeless, "options": {"jacoby": stakes.jacoby}}
        request["cube"] = {"value": stakes.cube, "owner": stakes.owner}
        return json.loads(self._process.ask(json.dumps(request).encode()))
