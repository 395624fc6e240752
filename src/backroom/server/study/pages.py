"""The address of each study page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.server.pages.templating import render
from backroom.server.study.variant_facts import VARIANT_FACTS

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/study")
async def study_page(request: Request) -> HTMLResponse:
    return render(request, "study/index.html", facts=VARIANT_FACTS)


@router.get("/reviews/{review_id}")
async def review_page(request: Request, review_id: str) -> HTMLResponse:
    return render(request, "study/review.html", facts=VARIANT_FACTS, review_id=review_id, table_id="")


@router.get("/tables/{table_id}/review")
async def table_review_page(request: Request, table_id: str) -> HTMLResponse:
    """The page asks for the review, and then takes its address."""
    return render(request, "study/review.html", facts=VARIANT_FACTS, review_id="", table_id=table_id)


@router.get("/analysis")
async def analysis_page(request: Request) -> HTMLResponse:
    return render(request, "study/analysis.html", facts=VARIANT_FACTS)


@router.get("/analysis/match")
async def entry_page(request: Request) -> HTMLResponse:
    return render(request, "study/entry.html", facts=VARIANT_FACTS)
