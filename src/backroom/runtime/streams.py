"""The messages that keep a socket up to date with a table. Those for spectators are built once for them all."""

import math
from collections.abc import AsyncGenerator
from functools import partial

from backroom.runtime.encoding import to_text
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.log_reader import MOST_EVENTS_AT_ONCE, LogReader, encode_events
from backroom.runtime.model.events import PlayerId
from backroom.runtime.player_view import PlayerView
from backroom.runtime.view_changes import changes_between
from backroom.runtime.views import TableView

_Start = tuple[int, TableView | None]  # the last `seq` that a socket has, and for a page the table that it was sent


async def follow(
    cache: TableCache,
    log_reader: LogReader,
    asker: str,
    viewer: PlayerId | None,
    table_id: str,
    after: int,
    for_page: bool,
) -> AsyncGenerator[str]:
    """Each socket reads the log at its own pace and has no queue, so one that is never read delays nobody.

    The API's messages are `{events, table}`. A page's are `{events, changes, guide}`, where the changes are to the
    table that it was last sent.
    """

    async def message(live: LiveTable, view: PlayerView, table: TableView, start: _Start, through: int) -> str:
        events = await encode_events(await log_reader.read(asker, live, view.events, start[0], through))
        if not for_page:
            return to_text({"events": events, "table": table})
        is_guided = (table.prompt and table.prompt.guided) or (table.extras and table.extras.guided)
        guide = view.packed_guide() if is_guided else None
        return to_text({"events": events, "changes": changes_between(start[1], table), "guide": guide})

    live, sent = await cache.table(table_id), None
    while True:
        view = PlayerView(live.stored, cache.clock, viewer)
        table = view.table(streamed=True)
        through = min(table.seq, max(after, 0) + MOST_EVENTS_AT_ONCE)
        build = partial(message, live, view, table, (after, sent), through)
        yield await (live.shared.get((for_page, after), build, (sent, table)) if view.is_spectator else build())
        after, sent = through, table if for_page else None
        live = await cache.table_after(table_id, after, math.inf, or_renamed=True, urgent=not view.is_spectator)
        if cache.closing:
            return
