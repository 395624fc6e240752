"""All that is promised to other programs, one promise to a line of public_surface.txt. `make surface` rewrites it."""

import ast
import inspect
import textwrap
from pathlib import Path

import msgspec
import typer

import backroom
import backroom.envs
from backroom.cli import app
from backroom.envs.registry import EPISODES
from backroom.games.registry import GAMES
from backroom.library.position_state import Setting
from backroom.server.app import RoomApp
from tests.server.routes import routes_of_the_room

SNAPSHOT = Path(__file__).with_name("public_surface.txt")
MADE_BY_CALLERS = ("Position", "Table")  # the other types are only given out
IMPLIED = ("__ne__", "__reduce__")  # every object has them


def definition_of(value):
    """From the source, since the text of a signature differs between releases of Python and NumPy."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def signature(function):
    if any(ast.unparse(each).endswith("property") for each in function.decorator_list):
        return f": {ast.unparse(function.returns)}"
    return f"({ast.unparse(function.args)}) -> {ast.unparse(function.returns)}"


def members(kind):
    for node in definition_of(kind).body:
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            yield f"{node.target.id}: {ast.unparse(node.annotation)}"
        elif isinstance(node, ast.FunctionDef):
            is_protocol = node.name.endswith("_") and node.name not in IMPLIED
            is_protocol = is_protocol and (node.name != "__init__" or kind.__name__ in MADE_BY_CALLERS)
            if is_protocol or not node.name.startswith("_"):
                yield node.name + signature(node)


def names(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        yield f"name {path}" + (signature(definition_of(value)) if inspect.isfunction(value) else "")
        if inspect.isclass(value):
            yield from (f"name {path}.{member}" for member in members(value))


def commands(command, path):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    words = [
        (each.name.upper() if each.required else f"[{each.name.upper()}]") + "..." * (each.nargs < 0)
        for each in arguments
    ]
    yield " ".join(["command", path, *words])
    for option in (each for each in command.params if each not in arguments):
        value = "" if option.is_flag else " VALUE"
        yield from (f"flag {path} {flag}{value}" for flag in (*option.opts, *option.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def routes():
    yield from (f"route {path} {method}" for method, path in map(str.split, routes_of_the_room()))
    description = RoomApp(None, rate_limits=False).openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            asked = (each["name"] for each in operation.get("parameters", ()) if each["in"] == "query")
            yield from (f"route {path} {method.upper()} ?{name}" for name in asked)


def games():
    for key, game in GAMES.items():
        yield f"game {key} levels {' '.join(backroom.bot_levels(key))}"
        yield from (f"game {key} option {field.encode_name}" for field in msgspec.structs.fields(game.options_type))
    for key, episode in EPISODES.items():
        yield f"environment {key} with {len(episode.actions)} actions"


def surface():
    keywords = (f"name backroom.Position(**setting) {member}" for member in members(Setting))
    program = commands(typer.main.get_command(app), "backroom")
    return {*names(backroom), *names(backroom.envs), *keywords, *program, *routes(), *games()}


def test_nothing_public_is_broken_or_added_unseen():
    promised, present = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), surface()
    assert sorted(promised - present) == [], "These were promised, and have gone or changed."
    assert sorted(present - promised) == [], "These are new. If they are to be kept for ever, run `make surface`."


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8", newline="\n")
