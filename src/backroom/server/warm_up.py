"""Has all code compiled before any table is played, since compiling would stop every table.

Merely loading it from the cache stops nobody for long, so a later start opens the room first.
"""

import hashlib
import json
import sys
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core import event

import backroom
from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.core.game import Game
from backroom.core.local_table import LocalTable
from backroom.core.native.cache_files import files_used, read_whole, write_whole
from backroom.core.native.cache_folder import cache_folder
from backroom.core.prompts import Ask
from backroom.engine.workers import cores
from backroom.features.tournaments import rotation
from backroom.games.registry import GAMES
from backroom.study.child_process import end_with_parent

_TRIAL_ACTIONS = 8
_WORDS_FOR_LAYER = {"games": "the rules", "engine": "the bots' engine"}


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba calls it only for what is not in the cache, so a later start says nothing."""

    def __init__(self, announce: Callable[[str], object]) -> None:
        self._announce = announce
        self._announced: set[str] = set()

    def on_start(self, compiling: Any) -> None:
        package, _, rest = compiling.data["dispatcher"].py_func.__module__.partition(".")
        what = _WORDS_FOR_LAYER.get(rest.partition(".")[0])
        if package == "backroom" and what and what not in self._announced:
            self._announced.add(what)
            self._announce(what)

    def on_end(self, compiling: Any) -> None:
        pass


def is_compiled() -> bool:
    """Whether `warm_up` has been done for this code, and all the files that it used are still whole."""
    listed = read_whole(_receipt())
    return listed is not None and all(read_whole(cache_folder() / name) for name in json.loads(listed))


def compile_all(announce: Callable[[str], object]) -> None:
    """`warm_up` for a first start. The first family's code takes longest, so a spare core compiles the others'."""
    helper = get_context("spawn").Process(target=_compile_later_families, name="compiler", daemon=True)
    if cores() > 1:
        helper.start()
    warm_up(announce)
    if helper.pid:
        helper.kill()
        helper.join()


def _compile_later_families() -> None:
    end_with_parent()
    for family in list(bots.BOTS.values())[:0:-1]:
        family.warm_up()


def warm_up(announce: Callable[[str], object] = lambda what: None) -> None:
    """`announce` is told of each part that has to be compiled, in words such as "the rules"."""
    receipt = _receipt()
    with event.install_listener("numba:compile", _Announcer(announce)):
        for game in {type(game): game for game in GAMES.values()}.values():
            _try_out(game)
        bots.warm_up()
        rotation.warm_up()
    names = [str(path.relative_to(cache_folder())) for path in files_used - {receipt}]
    write_whole(receipt, json.dumps(names).encode())


def _receipt() -> Path:
    """A file whose name changes with anything that would make Numba compile again."""
    package = Path(backroom.__file__).parent
    sources = sorted(path for layer in ("core", "games", "engine", "bots") for path in (package / layer).rglob("*.py"))
    stamps = [(str(path), path.stat().st_mtime_ns) for path in (*sources, Path(rotation.__file__))]
    digest = hashlib.sha256(repr((stamps, sys.version, numba.__version__, get_host_cpu_name())).encode())
    return cache_folder() / f"warm-{digest.hexdigest()[:16]}"


def _try_out(game: Game[Any, Any]) -> None:
    table = LocalTable(game, game.read_options({}), game.seats[1], Random(0))
    for _ in range(_TRIAL_ACTIONS):
        pending = table.advance()
        if not isinstance(pending, Ask):
            return
        prompt = pending.prompts[0]
        game.guide(table.state, prompt.participant)
        table.act(prompt.participant, random_bot(game.view(table.state, prompt.participant), prompt, table.random))
