"""The routes and pages of video poker's odds and trainer. A machine itself is a table like any other."""

from backroom.server.videopoker import api, pages

ROUTERS = (api.router, pages.router)
