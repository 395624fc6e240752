"""Brings a database up to this version's schema, or refuses it untouched."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from backroom.core.errors import BadInput

NEWEST_REVISION = "0015"  # named here so that an ordinary start need not import Alembic
SCRIPTS = Path(__file__).parent / "migrations"


def is_current(connection: Connection) -> bool:
    return revision_of(connection) == NEWEST_REVISION


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Only reads, and raises `BadInput` for one that this version must leave alone."""
    names = inspect(connection).get_table_names()
    revision = None
    if "alembic_version" in names:
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None:
        if set(names) - {"alembic_version"}:
            raise BadInput("The database holds tables that are not Backroom's; give the room an empty one.")
        return None
    known = _known_revisions()
    if str(revision).isdecimal() and str(revision) < min(known):
        raise BadInput(
            f"The database is from before Backroom's first release (schema {revision}), and cannot be upgraded; "
            "give the room an empty one."
        )
    if revision not in known:
        raise BadInput(f"The database is from a newer version of Backroom (schema {revision}); upgrade to open it.")
    return str(revision)


def migrate(connection: Connection, revision: str | None = None) -> None:
    """Runs in the caller's transaction, so a migration happens whole or not at all, and on one node only."""
    if is_current(connection):  # another node came first
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision or "head")


def _known_revisions() -> set[str]:
    return {script.name.partition("_")[0] for script in (SCRIPTS / "versions").glob("*.py")}
