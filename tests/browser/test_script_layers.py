"""Shared scripts know no game. They reach one only through lib/catalogue.js."""

import re

import pytest

from backroom.games.registry import GAMES
from backroom.web.assets import STATIC_DIR

SCRIPTS = STATIC_DIR.resolve() / "js"
BACKGAMMON_FEATURES = ("features/learn/", "features/reviews/", "features/own-season/")
NAMES = {name for game in GAMES.values() for name in (game.key, game.family, game.page)}
SOURCES = {path.relative_to(SCRIPTS).as_posix(): path.read_text(encoding="utf-8") for path in SCRIPTS.rglob("*.js")}
SHARED = [name for name in SOURCES if not name.startswith(("games/", *BACKGAMMON_FEATURES))]


def imports_of(name):
    found = re.findall(r'(?:from |import ?\(?)"(\.[^"]+)"', SOURCES[name])
    return [((SCRIPTS / name).parent / each).resolve().relative_to(SCRIPTS).as_posix() for each in found]


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("lib/", ("table/", "features/", "games/")),
        ("table/", ("features/", "games/")),
        ("features/", ("games/", *BACKGAMMON_FEATURES)),
    ],
)
def test_shared_scripts_import_no_game(folder, barred):
    imports = [(name, other) for name in SHARED if name.startswith(folder) for other in imports_of(name)]
    assert imports
    assert [(name, other) for name, other in imports if other.startswith(barred)] == []


def test_shared_scripts_name_no_game():
    named = {name: NAMES & set(re.findall(r'"([\w-]+)"', SOURCES[name])) for name in SHARED}
    assert {name: games for name, games in named.items() if games} == {}


def test_each_stored_key_belongs_to_one_script():
    declared = re.search(r"@typedef \{(.*)\} Key", SOURCES["lib/storage.js"], re.DOTALL)[1]
    keys = re.findall(r'["`]([\w-]+["\.])', declared)
    assert len(keys) == len(set(keys)) == declared.count("|") + 1
    for key in keys:
        use = re.compile(rf'\b(?:recall|remember)\(\s*["`]{re.escape(key)}')
        users = [name for name, source in SOURCES.items() if use.search(source)]
        assert len(users) == 1, (key, users)
