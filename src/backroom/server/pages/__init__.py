"""The pages. They read nothing from the club: whatever is personal or live reaches them through the API."""

from backroom.server.pages.routes import router
from backroom.server.pages.templating import STATIC_DIR

__all__ = ["STATIC_DIR", "router"]
