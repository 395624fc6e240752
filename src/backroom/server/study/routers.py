"""Kept out of the package's own module, so that writing a page for `backroom analyse` loads no routes."""

from backroom.server.study import analysis, pages, reviews

STUDY_ROUTERS = (reviews.router, analysis.router, pages.router)
