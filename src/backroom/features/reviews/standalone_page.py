"""The review page as one file, with its styles, its modules and the review itself inside it."""

import base64
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from backroom.features.reviews.views import VARIANT_FACTS
from backroom.study.backgammon.review.findings import GameReview
from backroom.study.backgammon.review.summary import Summary
from backroom.web.assets import STATIC_DIR
from backroom.web.templates import environment

_SHARED_SHEETS = ("lib/tokens", "lib/base", "lib/controls", "games/backgammon/board")
_MODULES = STATIC_DIR.resolve() / "js"
_IMPORTED = re.compile(r'(?<= from ")\.[^"]+(?=";)')


def standalone_page(summary: Summary, games: Sequence[GameReview]) -> str:
    return page_in_one_file(
        "reviews/standalone.html",
        "features/reviews/review/standalone.js",
        [f"features/reviews/{name}" for name in ("index", "inspector", "review")],
        title=" v ".join(player.name for player in summary.players),
        review=msgspec.to_builtins({"summary": summary, "games": games}),
    )


def page_in_one_file(template: str, first_module: str, sheets: Sequence[str], **context: object) -> str:
    styles = ((STATIC_DIR / "css" / f"{sheet}.css").read_text(encoding="utf-8") for sheet in (*_SHARED_SHEETS, *sheets))
    return environment.get_template(template).render(
        styles="".join(styles),
        imports=_import_map(first_module),
        first_module=first_module,
        facts=VARIANT_FACTS,
        **context,
    )


@cache
def _import_map(first_module: str) -> dict[str, str]:
    """Each module as a data URL. Such a module has no folder, so its imports become names in this map."""
    modules: dict[str, str] = {}

    def include(path: Path) -> str:
        name = path.resolve().relative_to(_MODULES).as_posix()
        if name not in modules:
            modules[name] = ""
            source = _IMPORTED.sub(lambda found: include(path.parent / found[0]), path.read_text(encoding="utf-8"))
            modules[name] = f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source.encode()).decode()}"
        return name

    include(_MODULES / first_module)
    return modules
