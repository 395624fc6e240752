"""Choosing what to play."""

from playwright.sync_api import expect


def choose(visitor, *choices):
    for choice in choices:
        visitor.page.get_by_role("radio", name=choice, exact=True).check()


def start(visitor, button="Start"):
    visitor.page.get_by_role("button", name=button, exact=True).click()
    visitor.page.wait_for_selector("#table[aria-busy=false]")
    return visitor.ask_room()


def test_level_and_options_reach_the_table_and_are_remembered(visit):
    ann = visit()
    ann.page.goto("/")
    ann.page.get_by_role("button", name="Change").click()
    choose(ann, "Casual", "Money", "Online")
    ann.page.get_by_text("More options").click()
    expect(ann.page.get_by_role("switch", name="Beavers")).to_be_checked()
    ann.page.get_by_role("switch", name="Jacoby").check()
    table = start(ann)
    assert table["seats"][1]["bot"] == "casual"
    assert table["options"].items() >= {"length": 0, "beaver": True, "jacoby": True, "triple": "bar"}.items()

    ann.page.goto("/")
    expect(ann.page.locator("#play-now-terms")).to_have_text("Money play, casual level")
    expect(ann.page.locator("#my-tables a")).to_have_attribute("href", f"/tables/{table['id']}")
    options = start(ann, "Play the bot")["options"]
    assert (options["length"], options["beaver"], options["jacoby"]) == (0, False, False)


def test_each_game_remembers_its_own_level(visit):
    ann = visit()
    tables = (
        ("standard", "Casual", "Start"),
        ("euchre", "Friends, by link", "Get the link"),
        ("holdem", "Beginner", "Start"),
    )
    for game, choice, button in tables:
        ann.page.goto(f"/?game={game}")
        choose(ann, choice)
        start(ann, button)
    ann.page.goto("/")
    expect(ann.page.locator("#play-now-terms")).to_contain_text("casual level")
    expect(ann.page.get_by_role("link", name="Your tables (3)")).to_be_visible()
    assert start(ann, "Hold'em")["seats"][1]["bot"] == "beginner"


def test_a_chouette_offers_its_variants_own_options(visit):
    ann = visit()
    ann.page.goto("/rules/chouette")
    ann.page.get_by_role("link", name="Play Chouette").click()
    ann.page.get_by_label("Played with").select_option(label="Acey-Deucey")
    choose(ann, "Friends, by link")
    ann.page.get_by_text("More options").click()
    expect(ann.page.get_by_role("switch", name="Doubling cube")).to_have_count(0)
    ann.page.get_by_role("switch", name="A point for each man").check()
    ann.page.get_by_role("switch", name="List it in the lobby").check()
    table = start(ann, "Get the link")
    assert (table["options"]["variant"], table["options"]["per_man"]) == ("acey-deucey", True)

    ben = visit()
    ben.page.goto("/")
    expect(ben.page.locator(f"#other-tables a[href='/tables/{table['id']}']")).to_contain_text("Join")


def test_a_table_for_a_friend_is_in_no_list_and_can_be_watched_by_its_link(visit):
    ann, stranger = visit(), visit().context.request
    ann.page.goto("/")
    table = start(ann, "Invite a friend")
    expect(ann.page.locator("#notice")).to_contain_text("Only those with this link")
    assert stranger.get(f"/api/tables/{table['id']}").ok
    for listing in (stranger.get("/api/tables"), stranger.get("/api/lobby")):
        assert listing.ok
        assert table["id"] not in listing.text()


def test_every_game_on_the_front_page_can_be_opened_as_offered(visit):
    ann = visit(disposable=True)
    ann.page.goto("/")
    opened = []

    def open_and_stay(route):
        opened.append(route.fetch().json())
        route.fulfill(status=422, json={"detail": f"Opened {len(opened)}."})

    ann.page.route("**/api/tables", lambda route: open_and_stay(route) if route.request.post_data else route.fallback())
    keys = ann.page.eval_on_selector_all(".game-group .chip", "all => all.map(chip => chip.dataset.setUp)")
    for count, key in enumerate(keys, 1):
        ann.page.locator(f".chip[data-set-up='{key}']").dispatch_event("click")
        ann.page.wait_for_selector("#start")
        ann.page.evaluate("document.getElementById('playWith-open')?.click()")  # a machine has no opponent
        ann.page.locator("#start").dispatch_event("click")
        ann.page.wait_for_function("n => document.querySelector('.problem').textContent.includes(n)", arg=count)
        ann.page.evaluate("document.querySelector('dialog').remove()")
    assert [table.get("game", table) for table in opened] == keys


def test_a_bad_position_is_explained_in_the_dialog(visit):
    ann = visit()
    ann.page.goto("/?game=standard")
    ann.page.get_by_text("More options").click()
    ann.page.get_by_label("Start from a position").fill("24x16 | 6")
    ann.page.get_by_role("button", name="Start", exact=True).click()
    expect(ann.page.locator(".problem")).to_contain_text("15")


def test_one_click_deals_poker_and_the_form_takes_a_buy_in(visit):
    ann = visit()
    ann.page.goto("/")
    table = start(ann, "Hold'em")
    assert (table["game"], len(table["seats"]), table["status"]) == ("holdem", 6, "playing")

    ann.page.goto("/?game=video-poker&machine=deuces-wild")
    ann.page.get_by_role("switch", name="For stakes").check()
    ann.page.get_by_label("Buy-in").fill("12.25")
    assert start(ann)["options"].items() >= {"machine": "deuces-wild", "stakes": True}.items()
    assert [seat["buy_in"] for seat in ann.events("seat_taken")] == [1225]


def test_options_that_are_remembered_out_of_sight_are_named(visit):
    page = visit().page
    page.goto("/?game=holdem")
    expect(page.locator("#changed-options")).to_be_empty()
    page.get_by_text("More options").click()
    page.get_by_role("switch", name="Straddles").check()
    page.click("#start")
    page.wait_for_url("**/tables/*")
    page.goto("/?game=holdem")
    expect(page.locator("#changed-options")).to_have_text("Changed: Straddles")
