def test_a_buy_in_is_on_the_statement_and_its_page(ann):
    table = ann.open_table("me", "open", stakes=True, stake=1250)
    assert ann.ask("GET", "/api/me/chips") == {"balance": 98_750, "may_refill": False}
    buy_in, start = ann.ask("GET", "/api/me/chips/statement")
    assert (buy_in["amount"], buy_in["table"]) == (-1250, table["id"])
    assert ann.ask("GET", f"/api/me/chips/statement?before={buy_in['number']}") == [start]
    page = ann.get("/chips").text
    assert "987.50" in page
    assert page.count(f'href="/tables/{table["id"]}"') == 2  # the buy-in, and the seat that he still has
    assert ann.post("/api/me/chips/refill").status_code == 409


def test_a_sit_and_go_is_marked_on_the_statement(ben):
    ben.open_table("me", "open", game="holdem", format="sit-and-go", stakes=True)
    assert ben.ask("GET", "/api/me/chips/statement")[0]["format"] == "sit-and-go"
    assert ", sit-and-go</a>" in ben.get("/chips").text


def test_anybody_may_read_the_rake(nobody):
    assert nobody.ask("GET", "/api/rake")["big_bet"] == {"basis_points": 500, "caps": [100, 200, 300, 300, 400]}
    page = nobody.get("/rake").text
    assert '3.00 <span class="soft">with 4–5 players' in page
    assert '4.00 <span class="soft">with 6 or more players' in page
