"""The routes and pages of a player's chips and of the rake."""

from backroom.server.chips import api, pages

ROUTERS = (api.router, pages.router)
