"""The pages. They read nothing from the club: whatever is personal or live reaches them through the API."""

from backroom.server.pages.assets import ASSETS
from backroom.server.pages.routes import router

__all__ = ["ASSETS", "router"]
