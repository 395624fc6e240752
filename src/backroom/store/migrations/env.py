"""Alembic runs this, inside the transaction that `backroom.store.migrating` began."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True)
context.run_migrations()
