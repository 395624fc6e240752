"""Markup, quotes and formulas in whatever a user types stay text, on every page that shows it."""

import uuid
from contextlib import closing

from playwright.sync_api import expect

from tests.people import make_member, mischief
from tests.server.client import Client


def test_on_every_page(visit, room):
    name, rival, club, said, title, entrant, reason, label = (mischief(uuid.uuid4().hex[:4]) for _ in range(8))
    player, token = make_member(room.db, name, operator=True)
    visitor = visit()
    visitor.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])

    def ask(method, path, **body):
        response = visitor.context.request.fetch(f"/api{path}", method=method, data=body)
        assert response.ok, response.text()
        return response.json()

    with closing(Client(room, rival)) as guest:
        guest_id = guest.ask("GET", "/api/me")["id"]
        guest.open_table("me", "open")
        table = guest.join(visitor.create_table(seats=("me", "open"), length=1))["id"]
        guest.ask("POST", f"/api/tables/{table}/chat", text=said)
    cup = ask("POST", "/tournaments", title=title, game="standard", on_boards=True)["id"]
    ask("POST", f"/tournaments/{cup}/entrants", names=[entrant])
    season = ask("POST", "/seasons", title=label)["id"]
    ask("PUT", f"/seasons/{season}/nights/{cup}")
    ask("POST", f"/tables/{table}/reports", player=guest_id, reason=reason)
    ask("POST", "/tokens", label=label)
    ask("POST", "/admin/invitations", note=label)

    def check(pages):
        for path, texts in pages.items():
            visitor.page.goto(path)
            for text in texts:
                expect(visitor.page.locator("main")).to_contain_text(text)
            assert visitor.page.locator("img[src=x]").count() == 0, path

    ask("PATCH", "/admin/club", name=club)
    try:
        check(
            {
                f"/tables/{table}": [rival, said],
                "/lobby": [rival],
                "/tournaments": [title],
                f"/tournaments/{cup}": [title, entrant, name, label],
                "/seasons": [label],
                f"/seasons/{season}": [label, title],
                "/admin": [label],
                "/admin/players": [name],
                f"/admin/players/{guest_id}": [rival],
                "/admin/tables": [name, rival],
                "/admin/reports": [name, rival, said, reason],
                "/settings": [label],
            }
        )
        expect(visitor.page.locator(".brand")).to_have_text(club)
        assert visitor.page.title().endswith(f"Settings · {club}")  # after any "Your turn"
        expect(visitor.page.get_by_label("Your name")).to_have_value(name)
        ask("PATCH", f"/admin/players/{guest_id}", banned=True, reason=reason)  # which ends the game
        check(
            {"/admin/audit": [club, rival, reason], f"/players/{player}": [name, rival], f"/tables/{table}/check": []}
        )
    finally:
        ask("PATCH", "/admin/club", name="Backroom")
