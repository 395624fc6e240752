"""The lobby and table chat: their routes, sockets and page."""

from backroom.server.lobby import chat, meeting

ROUTERS = (meeting.router, chat.router)
