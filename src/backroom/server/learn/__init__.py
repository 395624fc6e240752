"""The routes and pages of the course, the trainers and the tutor."""

from backroom.server.learn import api, pages

ROUTERS = (api.router, pages.router)
