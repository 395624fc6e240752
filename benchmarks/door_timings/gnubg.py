"""GNU Backgammon as a peer, through its own commands, on one thread and otherwise at its usual settings."""

import re
import shutil
from functools import cache

from door_timings.timing import Spent, Untimed, run_program

PROGRAM = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")

_SET_UP = ("set threads 1", "set jacoby off", "set output digits 5", "set confirm new off", "set automatic roll off")
_PLAYERS = ("set player 0 human", "set player 1 human", "set evaluation sameasanalysis off", "new game")


def peers(work):
    return {"GNU Backgammon": work} if PROGRAM else {}


def run(*commands):
    """Its CPU time from start to finish, and what it printed."""
    return run_program([PROGRAM, "--tty", "--quiet", "--no-rc"], "\n".join([*_SET_UP, *_PLAYERS, *commands, ""]))


@cache
def _seconds_to_start():
    return min(run()[0] for _ in range(3))


def doing(commands_for, make_input, count, repeats=1):
    """As `calling`, and without the time that it takes to start. Quick work is repeated, to stand out from that."""

    def work(random):
        commands = [command for _ in range(count) for command in commands_for(make_input(random))]
        return Spent(run(*commands * repeats)[0] - _seconds_to_start(), count * repeats)

    return work


def hint(position, plies):
    depths = (f"set evaluation {kind} evaluation plies {plies}" for kind in ("chequerplay", "cubedecision"))
    return [*depths, f"set gnubgid {position.gnu_id}", "hint"]


def rollout(position, trials, seed):
    """Of its best play at 0 plies, with the cube. It gives the CPU time and the standard error of the equity."""
    terms = f"trials {trials}", f"seed {seed}", "chequerplay plies 0", "cubedecision plies 0"
    rolling = "cmark move set rollout 1", "analyse rollout move", "hint"
    seconds, printed = run(*(f"set rollout {term}" for term in terms), *hint(position, 0), *rolling)
    if not (error := re.search(r"\[.* CF +([0-9.]+)\]", printed)):
        raise Untimed(f"GNU Backgammon gave no rollout of {position.gnu_id}")
    return seconds - _seconds_to_start(), float(error[1])
