"""Accounts and the operator: their routes and pages."""

from backroom.server.people import accounts, office, pages

ROUTERS = (accounts.router, office.router, pages.router)
