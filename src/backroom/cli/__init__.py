"""The `backroom` command. Each command keeps its heavy imports inside its function."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

import backroom
from backroom.cli import admin, analyse, convert, engine, hint, play, poker, season, serve, train, verify, videopoker
from backroom.core.errors import BadInput

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # nearly all that a command makes as it starts will be kept

app = typer.Typer(
    name="backroom",
    help="A games room that you run yourself, and an engine for those who study its games.",
    epilog="Example: backroom serve",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        print("Backroom", backroom.__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the release.")] = False,
) -> None:
    """Those that come before a command's name."""


app.command(epilog="Example: backroom serve --port 8080")(serve.serve)
app.command(epilog="Example: backroom play standard --level club -o length=3")(play.play)
app.command(epilog='Example: backroom hint "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5" 31')(hint.hint)
app.command(epilog="Example: backroom analyse final.mat club/*.xg --html reviews")(analyse.analyse)
app.command(epilog='Example: backroom season matches/ --player "Ann Lee" --html season.html')(season.season)
app.command(epilog="Example: backroom convert final.xg final.sgf")(convert.convert)
app.command(epilog="""Example: echo '{"op": "eval", "position": "6 | 5 2"}' | backroom engine""")(engine.engine)
app.command(epilog="Example: backroom duel standard expert casual --games 1000")(play.duel)
app.command(epilog="Example: backroom train fevga --minutes 30")(train.train)
app.command(epilog="Example: backroom verify table.json")(verify.verify)
app.add_typer(poker.app, name="poker")
app.add_typer(videopoker.app, name="videopoker")
app.add_typer(admin.app, name="admin")


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python would search all of Numba for garbage on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # suits and signs, where the output is not UTF-8
    words = sys.argv[1:]
    if words in ([], *([group.name] for group in app.registered_groups)):
        words.append("--help")
    try:
        sys.exit(app(words, prog_name="backroom", standalone_mode=False))
    except typer.Abort:
        _fail("Stopped.")
    except typer.TyperException as error:
        cause = error.format_message().replace("Value error, ", "").rstrip(".")
        _fail(f"{cause}{'' if cause.endswith('?') else '.'} See --help.", error.exit_code)
    except BadInput as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")


def _fail(cause: str, status: int = 1) -> None:
    print("backroom:", *cause.split(), file=sys.stderr)
    sys.exit(status)
