"""Tournaments."""

from backroom.server.tournaments import api, directing, pages

ROUTERS = (api.router, directing.router, pages.router)
