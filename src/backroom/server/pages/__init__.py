"""The pages. They are the same for everybody: whatever is personal or live reaches them through the API."""

from backroom.server.pages.routes import STATIC_DIR, router

__all__ = ["STATIC_DIR", "router"]
