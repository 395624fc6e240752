"""The options that several commands share."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from backroom.engine.workers import Workers

Plies = Annotated[int, typer.Option(help="How deep to search, from 0 to 4.")]
SecondLook = Annotated[str | None, typer.Option(help="deep: judge each marked decision again by a short rollout.")]
Encoding = Annotated[str | None, typer.Option(help="Of a text file, such as windows-1251. [default: guessed]")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster whose scheduler is there.")
]


def workers_at(address: str | None) -> "AbstractContextManager[Workers | None]":
    """With no address there are none, and each command uses this machine in its own way."""
    from backroom.engine.cluster import on_cluster

    return nullcontext() if address is None else on_cluster(address)
