from tests.server.games.poker_play import check_down, choose, seat


def review(client, table, rest=""):
    return client.get(f"/api/tables/{table['id']}/poker/review{rest}")


def test_only_a_players_own_finished_hands_are_reviewed(ann, ben, stranger):
    table = seat([ann, ben], rounds=3)
    choose(ann, table, "raise", 250)
    assert review(ben, table, "/decisions?through=1").json() == review(ben, table, "?through=9").json()["hands"] == []
    choose(ben, table, "fold")
    table = check_down([ann, ben], table)

    sitting, hands = review(ann, table).json(), review(ann, table, "/decisions").json()
    own = [set(event["cards"]) for event in ann.look(table, "/events") if event["type"] == "hole_cards_dealt"]
    assert [set(hand["cards"]) for hand in sitting["hands"]] == own
    assert sum(hand["won"] for hand in sitting["hands"]) == table["result"]["scores"][0]
    assert sitting["style"]["pfr"] == {"times": 1, "chances": 3}
    assert [[each["action"] for each in hand["decisions"]] for hand in hands] == [[0], [1, 2, 4, 6], [0, 3, 5, 7]]
    assert review(ann, table, "/decisions?through=2").json() == hands[:2]
    assert review(stranger, table, "/decisions").json() == review(ben, table, "?seat=0").json()["hands"] == []


def test_a_shared_screen_is_reviewed_seat_by_seat(ann):
    table = ann.open_table("me", "me", game="holdem")
    choose(ann, table, "fold")
    first, second = review(ann, table).json(), review(ann, table, "?seat=1").json()
    assert (first["seats"], first["hands"][0]["won"], second["hands"][0]["won"]) == ([0, 1], -50, 50)


def test_what_cannot_be_reviewed_is_refused(ann, ben, stranger):
    assert review(stranger, seat([ann, ben], private=True)).status_code == 403
    assert review(ann, ann.open_table("me", "open"), "/decisions").json()["detail"] == "This is not a poker table."
