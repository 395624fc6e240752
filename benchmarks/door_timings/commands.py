"""The commands. A time is the CPU time of a whole process."""

import json
import sys
from functools import partial

from wires import cpu_seconds, room

from door_timings import gnubg
from door_timings.inputs import DECK, plain_throw
from door_timings.rooms import PASSWORD, SIZES, new_name
from door_timings.timing import Case, Spent, run_program

ONE_CACHED_FUNCTION = "import numba\n\n@numba.njit(cache=True)\ndef one():\n    return 1\n\none()\n"


def cases(inputs):
    for group in (_hint, _backgammon, _cards, _rooms):
        yield from group(inputs)


def _case(command, words, make_arguments=lambda _: (), make_stdin=lambda _: "", peers=None):
    def work(random):
        program = [sys.executable, "-m", "backroom", *command.split(), *make_arguments(random)]
        return Spent(run_program(program, make_stdin(random))[0])

    return Case((f"backroom {command}".strip(),), words, work, peers or {})


def _hint(inputs):
    script = inputs.new_path(".py", ONE_CACHED_FUNCTION)

    def floor(_):
        if not any(inputs.folder.rglob("*.nbc")):
            run_program([sys.executable, script])
        return Spent(run_program([sys.executable, script])[0])

    def rolled(random):
        return inputs.position(random).roll(*plain_throw(random))

    for plies in (2, 3):
        peers = gnubg.peers(lambda random, plies=plies: Spent(gnubg.run(*gnubg.hint(rolled(random), plies))[0]))
        peers |= {"One cached Numba function": floor}
        yield _case("hint", f"{plies} plies", lambda r, plies=plies: (rolled(r).xgid, "--plies", plies), peers=peers)


def _backgammon(inputs):
    def seed(random):
        return "--seed", random.randrange(2**31)

    def requests(random, count):
        asked = (
            {"op": "hint", "position": inputs.position(random).text, "dice": plain_throw(random)} for _ in range(count)
        )
        return "".join(json.dumps(each | {"plies": 0}) + "\n" for each in asked)

    for scale in (1, 10):
        games = f"{scale} game{'s' * (scale > 1)}"
        yield _case("analyse", f"{games}, 0 plies", lambda r, n=scale: (inputs.match_file(r, n), "--plies", 0))
        yield _case("convert", games, lambda r, n=scale: (inputs.match_file(r, n), inputs.new_path(".sgf")))
        yield _case("engine", f"{scale**3:,} hints at 0 plies", make_stdin=lambda r, n=scale: requests(r, n**3))
        season = "--player", "Ann", "--plies", 0
        yield _case("season", f"{games}, 0 plies", lambda r, n=scale, rest=season: (inputs.match_file(r, n), *rest))
        duel = "standard", "expert", "club", "--games", 2 * scale
        yield _case("duel", f"{2 * scale} games", lambda random, duel=duel: (*duel, *seed(random)))
    for variant in ("hypergammon", "standard"):
        train = lambda _, variant=variant: (variant, "--minutes", 0.01, "--out", inputs.new_path(".safetensors"))  # noqa: E731
        yield _case("train", f"{variant}, the shortest run", train)
    for game in ("standard", "holdem"):
        yield _case("play", f"{game}, to the first choice", lambda r, game=game: (game, *seed(r)), lambda _: "quit\n")


def _cards(inputs):
    def pairs(random, count):
        dealt = random.sample(DECK, 2 * count)
        return [one + other for one, other in zip(dealt[::2], dealt[1::2], strict=True)]

    for group in ("", "admin", "poker", "videopoker"):
        yield _case(group, "its list of commands")
    for count in (2, 6):
        yield _case("poker equity", f"{count} hands", lambda random, count=count: pairs(random, count))
    for count in (1, 200):
        yield _case("poker replay", f"{count} file{'s' * (count > 1)}", partial(inputs.hand_files, count=count))
    for count in (1, 10):
        yield _case(
            "poker review",
            f"{count} file{'s' * (count > 1)}",
            lambda r, n=count: (*inputs.hand_files(r, n), "--player", "Ann"),
        )
    for machine in ("jacks-or-better", "deuces-wild"):
        yield _case("videopoker hold", machine, lambda random, key=machine: (key, *random.sample(DECK, 5)))
        yield _case("videopoker return", machine, lambda r, key=machine: (key, "--pay", f"flush={r.randint(1, 9)}"))


def _rooms(inputs):
    def member(used, **changes):
        made = used.member()
        used.ask("PATCH /api/admin/players/{player_id}", changes, player_id=made["id"])
        return made["name"]

    def backup(used):
        run_program(
            [sys.executable, "-m", "backroom", "admin", "backup", path := inputs.new_path(""), "--db", used.url]
        )
        return path

    def new_database():
        return f"sqlite:///{inputs.new_path('.db')}"

    admin = {
        **dict.fromkeys(
            ("audit", "club", "invitations", "invite", "players", "rake", "reports", "tables"), lambda _: ()
        ),
        **dict.fromkeys(("add", "create"), lambda _: (new_name(), "--password-stdin")),
        **dict.fromkeys(("ban", "promote", "reset"), lambda used: (member(used),)),
        "unban": lambda used: (member(used, banned=True),),
        "demote": lambda used: (member(used, operator=True),),
        "grant": lambda used: (member(used), 100),
        "label": lambda used: (member(used), "--bot"),
        "rename": lambda used: (member(used), new_name()),
        "close": lambda used: (used.open_table()["id"],),
        "settle": lambda used: (used.report()["id"],),
        "withdraw": lambda used: (used.ask("POST /api/admin/invitations", {})["id"],),
        "backup": lambda _: (inputs.new_path(""),),
        "copy": lambda _: (new_database(),),
    }
    for size in SIZES:
        for name, arguments in admin.items():

            def with_database(_, arguments=arguments, size=size):
                return *arguments(inputs.room(size)), "--db", inputs.room(size).url

            yield _case(f"admin {name}", size, with_database, lambda _: PASSWORD)
        yield _case("admin restore", size, lambda _, size=size: (backup(inputs.room(size)), "--db", new_database()))

        def record(_, size=size):
            return (inputs.new_path(".json", json.dumps(inputs.room(size).ask("GET /api/tables/{table_id}/record"))),)

        def start(_, size=size):
            with room(inputs.room(size).url) as (_, process):
                return Spent(cpu_seconds(process))

        yield _case("verify", f"a table from {size}", record)
        yield Case(("backroom serve",), f"until {size} is open", start)
