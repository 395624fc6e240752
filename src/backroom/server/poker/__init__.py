"""Poker away from the table: hand histories, the ranks of hands, and the equity calculator."""

from backroom.server.poker import equity, exports, pages

ROUTERS = (equity.router, exports.router, pages.router)
