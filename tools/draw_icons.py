"""Draws the icons for home screens and alerts. Run it after changing the drawing, which is also the favicon's."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).parents[1] / "src" / "backroom" / "server" / "app_files"
CLOTH, LIGHT, DARK, IVORY = "#245445", "#c9b184", "#b0523a", "#f8f0de"


def board(margin: int, corner: int = 0) -> str:
    """A man below three points, on a square of 64 with a margin round it. The points begin at the very top."""
    side, spread = 64 + 2 * margin, 8 + margin * 8 / 42
    points = "".join(
        f'<path d="M{x - spread} {-margin}h{2 * spread}L{x} 42z" fill="{colour}"/>'
        for x, colour in ((32 - 2 * spread, LIGHT), (32 + 2 * spread, LIGHT), (32, DARK))
    )
    return f"""<svg viewBox="{-margin} {-margin} {side} {side}" style="background: {CLOTH}; border-radius: {corner}%">
        {points}<circle cx="32" cy="45.5" r="13" fill="#0004"/><circle cx="32" cy="44" r="13" fill="{IVORY}"/>
        <circle cx="32" cy="44" r="7.5" fill="none" stroke="{LIGHT}" stroke-width="2"/></svg>"""


# Android's status bar keeps only a shape.
BADGE = """<svg viewBox="0 0 64 64" fill="#fff"><path d="M3 4h18l-9 40zM43 4h18l-9 40zM23 4h18l-9 26z"/>
    <circle cx="32" cy="46" r="11" fill="none" stroke="#fff" stroke-width="7"/></svg>"""
ICONS = {
    "icon-192": board(0, corner=22),
    "icon-512": board(0, corner=22),
    "maskable-512": board(8),  # a launcher may cut away all but the middle
    "apple-180": board(2),
    "badge-96": BADGE,
}

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
    for name, drawing in ICONS.items():
        size = int(name.rpartition("-")[2])
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{drawing}")
        page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)
