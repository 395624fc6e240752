"""The routes that programs and the pages alike play through. docs/api.md describes them."""

from backroom.server.api import euchre, people, room, stream, tables

ROUTERS = (tables.router, people.router, room.router, stream.router, euchre.router)
