"""The page that checks a table's dice or cards."""

from backroom.server.chance import pages

ROUTERS = (pages.router,)
