"""Leaderboards and profiles."""

from backroom.server.ratings import api, pages

ROUTERS = (api.router, pages.router)
