"""Brings a database up to this version's schema, or refuses it untouched."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from backroom.core.errors import BadInput

NEWEST_REVISION = "0003"  # named here so that an ordinary start need not import Alembic
SCRIPTS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 0x6261636B  # any number that all nodes agree on


def is_current(connection: Connection) -> bool:
    """Only reads. Raises `BadInput` for a database that this version must leave alone."""
    names = inspect(connection).get_table_names()
    revision = None
    if "alembic_version" in names:
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None:
        if set(names) - {"alembic_version"}:
            raise BadInput("The database holds tables that are not Backroom's; give the room an empty one.")
        return False
    if revision not in _known_revisions():
        raise BadInput(f"The database is from a newer version of Backroom (schema {revision}); upgrade to open it.")
    return bool(revision == NEWEST_REVISION)


def migrate(connection: Connection) -> None:
    """Runs in the caller's transaction, so a migration happens whole or not at all."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")


def _known_revisions() -> set[str]:
    return {script.name.partition("_")[0] for script in (SCRIPTS / "versions").glob("*.py")}
