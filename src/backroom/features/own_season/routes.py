"""The routes and pages of a player's list, season and search. Each answers only with what is his own."""

from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Query, Request, Response

from backroom.core.errors import BadInput
from backroom.features.accounts.identity import Player
from backroom.features.own_season.service import SeasonService
from backroom.features.own_season.views import MatchList, SearchResults, SeasonView
from backroom.features.reviews.views import VARIANT_FACTS
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.coach.themes import THEMES
from backroom.study.backgammon.kinds import KIND_NAMES
from backroom.study.backgammon.review.decisions import CUBE_ERROR_NAMES
from backroom.study.backgammon.season.filters import MatchFilter, Result, Search
from backroom.study.backgammon.season.matches import LUCK_NAMES
from backroom.web import limits
from backroom.web.bodies import answer, documented
from backroom.web.request import limiter_of, service_of
from backroom.web.templates import PageRouter

Filter = TypeVar("Filter", bound=MatchFilter)

router = APIRouter(prefix="/api/me", tags=["season"])
pages = PageRouter(prefix="/study")

_Page = Annotated[int, Query(ge=1, le=1_000_000)]
NAMES = {
    "kind": KIND_NAMES,
    "cube_error": CUBE_ERROR_NAMES,
    "idea": {key: theme.name for key, theme in THEMES.items()},
    "luck": LUCK_NAMES,
}


def _parameters(shape: type[MatchFilter]) -> dict[str, Any]:
    """Describes a filter's fields as those of the query."""
    fields = msgspec.json.schema(shape)["$defs"][shape.__name__]["properties"]
    schemas = {name: field.get("anyOf", [field])[0] for name, field in fields.items()}
    return {"parameters": [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()]}


def _filter_in(request: Request, shape: type[Filter]) -> Filter:
    given = {name: value for name, value in request.query_params.items() if name != "page"}
    for name, value in given.items():  # one at a time, to name the one at fault
        if name not in shape.__struct_fields__:
            raise BadInput(f"There is no filter called {name[:40]!r}.")
        try:
            msgspec.convert({name: value}, shape, strict=False)
        except msgspec.ValidationError as error:
            raise BadInput(f"The filter {name!r} cannot be {value[:40]!r}. {error.__cause__ or ''}".strip()) from None
    return msgspec.convert(given, shape, strict=False)


def _service(request: Request, player: PlayerId) -> SeasonService:
    limiter_of(request).spend(limits.STUDY_BY_PLAYER, player)
    return service_of(request, SeasonService)


@router.get("/season", **documented(SeasonView), openapi_extra=_parameters(MatchFilter))
async def season(request: Request, player: Player) -> Response:
    """Your PR over time, results, luck and leaks. Each figure's `search`, added to this query, finds its decisions."""
    return answer(await _service(request, player).season(player, _filter_in(request, MatchFilter)))


@router.get("/matches", **documented(MatchList))
async def matches(
    request: Request,
    player: Player,
    text: Annotated[str, Query(max_length=200)] = "",
    result: Result | None = None,
    page: _Page = 1,
) -> Response:
    """Your matches, the latest first. `text` is sought in names, events, sites, dates, notes and tags."""
    return answer(await _service(request, player).matches(player, text, result, page))


@router.get("/decisions", **documented(SearchResults), openapi_extra=_parameters(Search))
async def decisions(request: Request, player: Player, page: _Page = 1) -> Response:
    """Searches all your decisions."""
    return answer(await _service(request, player).search(player, _filter_in(request, Search), page))


for _name in ("season", "matches", "search"):
    pages.template(f"/{_name}", f"own-season/{_name}.html", facts=VARIANT_FACTS, names=NAMES)
