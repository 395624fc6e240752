import asyncio
import threading

import pytest

from backroom.core.errors import BadInput
from backroom.features.accounts import credentials, passwords
from backroom.features.accounts.membership import find_or_add_entrant
from backroom.features.accounts.routes import SIGN_INS_BY_NAME, SIGN_INS_BY_NAME_AND_ADDRESS
from backroom.features.admin.players import reset_password
from backroom.store import migrating
from tests.cli.test_backups import admin, look_into
from tests.people import PASSWORD, token_of

pytestmark = pytest.mark.anyio

FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0"


async def test_a_guest_becomes_a_member_with_his_games_and_chips(local_room_on_each_database):
    local_room = local_room_on_each_database
    ann = await local_room.guest("ann")
    table = await ann.open_table(stakes=True, stake=100, length=1)
    wallet, old_token = await ann.ask("GET", "/me/chips"), token_of(ann)
    member = await ann.ask("POST", "/account", name="Ann Lee", password=PASSWORD)
    assert (member["id"], member["kind"]) == (ann.id, "member")
    await local_room.program(old_token).refused(401, "GET", "/me")

    elsewhere = local_room.browser()
    await elsewhere.sign_in(" ANNLEE")
    assert await elsewhere.ask("GET", "/me/chips") == wallet
    seen = await elsewhere.ask("GET", f"/tables/{table['id']}")
    assert (seen["seat"], seen["seats"][0]["name"]) == (0, "Ann Lee")
    assert "already" in await ann.refused(409, "POST", "/account", name="Another", password=PASSWORD)

    stored = str([await local_room.sql(f"SELECT * FROM {name}") for name in ("tokens", "passwords")])
    assert "$argon2id$" in stored
    assert PASSWORD not in stored
    assert member["token"] not in stored


async def test_of_several_who_ask_for_one_name_at_once_one_gets_it(local_room_on_each_database):
    asking = [
        local_room_on_each_database.browser().post("/api/account", json={"name": name, "password": PASSWORD})
        for name in ("Zoë", "ZOË", "Z o ë")
    ]
    assert sorted(answer.status_code for answer in await asyncio.gather(*asking)) == [200, 422, 422]


async def test_guests_may_share_a_name_until_a_member_takes_it(local_room):
    first, second = await local_room.guest("Ann"), await local_room.guest("Ann")
    table = await first.open_table()
    await second.ask("POST", "/account", name="ann", password=PASSWORD)
    assert (await first.ask("GET", f"/tables/{table['id']}"))["seats"][0]["name"] == "Ann (guest)"
    assert "taken" in await first.refused(422, "PATCH", "/me", name="A N N")
    assert "taken" in await local_room.browser().refused(422, "POST", "/guests", name="Ann")
    assert "own use" in await second.refused(422, "PATCH", "/me", name="deleted  Player")
    assert (await second.ask("PATCH", "/me", name="Ann"))["name"] == "Ann"
    await first.ask("POST", "/account", name="Bea", password=PASSWORD)
    assert "taken; choose another" in await first.refused(422, "PATCH", "/me", name="Ann")


async def test_a_small_l_cannot_pass_for_a_capital_i(local_room):
    for name in ("Ian", "Mel", "Mei"):
        await local_room.member(name)
    for name in ("lan", "MeI", "Me\N{GREEK CAPITAL LETTER IOTA}"):
        assert "taken" in await local_room.browser().refused(422, "POST", "/guests", name=name)
    assert "own use" in await local_room.browser().refused(
        422, "POST", "/account", name="DeIeted pIayer", password=PASSWORD
    )
    await local_room.member("Lan")

    guest = await local_room.guest("BiII")
    await local_room.member("Bill")
    assert (await guest.ask("GET", "/me"))["name"] == "BiII (guest)"


async def test_an_entrant_holds_his_name_until_the_operator_makes_him_a_member(local_room):
    entrant, olga = await local_room.database.write(find_or_add_entrant, "Old Tom"), await local_room.operator()
    assert await local_room.database.write(find_or_add_entrant, "old tom") == entrant
    with pytest.raises(BadInput, match="is a member"):
        await local_room.database.write(find_or_add_entrant, "olga")
    assert "operator" in await local_room.browser().refused(422, "POST", "/account", name="Old Tom", password=PASSWORD)
    await local_room.browser().sign_in("Old Tom", status=401)
    keys = await olga.ask("POST", f"/admin/players/{entrant.id}/password")
    assert (await local_room.browser().sign_in("Old Tom", keys["password"]))["id"] == entrant.id


async def test_passwords(local_room):
    for weak in ("", "seven 7", "x" * 8, "PassWord", "annabel lee", "ab" * 101):
        assert "password" in await local_room.browser().refused(
            422, "POST", "/account", name="Annabel Lee", password=weak
        )
    await local_room.browser().ask("POST", "/account", name="Ann", password="cafe\u0301 au lait")
    await local_room.browser().sign_in("Ann", "caf\u00e9 au lait")
    wrong, unknown = [await local_room.browser().sign_in(name, "a guess", 401) for name in ("Ann", "Nobody")]
    assert wrong == unknown


async def test_the_room_answers_while_a_password_is_checked_and_a_reset_meanwhile_wins(local_room, monkeypatch):
    ann, olga = await local_room.member("Ann"), await local_room.operator()
    new_hash, hasher = await passwords.hash_of("a new password"), passwords._hasher
    begun, go_on = threading.Event(), threading.Event()

    class SlowHasher:
        def verify(self, hashed, password):
            begun.set()
            assert go_on.wait(30)
            return hasher.verify(hashed, password)

    monkeypatch.setattr(passwords, "_hasher", SlowHasher())
    signing_in = asyncio.create_task(local_room.browser().sign_in("Ann", status=401))
    await asyncio.to_thread(begun.wait, 30)
    assert (await ann.ask("GET", "/me"))["name"] == "Ann"
    await local_room.database.write(reset_password, olga.id, ann.id, new_hash)
    go_on.set()
    await signing_in


async def test_sign_ins_are_listed_and_ended(local_room):
    ann, ben = await local_room.member("Ann"), await local_room.member("Ben")
    work, phone = local_room.browser(**{"user-agent": FIREFOX}), local_room.browser()
    for browser in (work, work, phone):
        await browser.sign_in("Ann")
    listed = await ann.ask("GET", "/sign-ins")
    assert sorted(each["current"] for each in listed) == [False, False, True]
    [at_work] = [each["id"] for each in listed if each["label"] == "Firefox on Windows"]
    await ben.refused(404, "DELETE", f"/sign-ins/{at_work}")
    await work.ask("GET", "/me")
    await ann.ask("DELETE", f"/sign-ins/{at_work}")
    await work.refused(401, "GET", "/me")
    await ann.ask("DELETE", "/sign-ins/others")
    await phone.refused(401, "GET", "/me")
    copy = local_room.program(token_of(ann))
    await ann.ask("DELETE", "/sign-ins/current")
    assert not ann.cookies
    await copy.refused(401, "GET", "/me")


async def test_a_new_password_needs_the_old_and_ends_other_sign_ins(local_room):
    ann, phone = await local_room.member("Ann"), local_room.browser()
    await phone.sign_in("Ann")
    await ann.refused(403, "PUT", "/account/password", password="a guess", new_password="double sixes")
    await phone.ask("GET", "/me")
    await ann.ask("PUT", "/account/password", password=PASSWORD, new_password="double sixes")
    await ann.ask("GET", "/me")
    await phone.refused(401, "GET", "/me")
    await phone.sign_in("Ann", status=401)
    await phone.sign_in("Ann", "double sixes")


async def test_a_program_is_labelled_once_it_plays_and_stops_when_its_token_is_revoked(local_room):
    ann = await local_room.member("Ann")
    made = await ann.ask("POST", "/tokens", label="First try")
    assert [(each["label"], each["used"]) for each in await ann.ask("GET", "/tokens")] == [("First try", None)]
    program, table = local_room.program(made["token"]), await ann.open_table()
    assert not (await program.ask("GET", "/me"))["program"]
    await program.open_table()
    assert (await local_room.browser().ask("GET", f"/tables/{table['id']}"))["seats"][0]["person"]["program"]
    assert (await ann.ask("GET", "/tokens"))[0]["used"]
    await ann.ask("DELETE", f"/tokens/{made['id']}")
    await program.refused(401, "GET", "/me")


async def test_tokens_and_sign_ins_are_limited_in_number(local_room, monkeypatch):
    monkeypatch.setattr(credentials, "MOST_API_TOKENS", 1)
    monkeypatch.setattr(credentials, "MOST_SIGN_INS", 2)
    ann = await local_room.member("Ann")
    await ann.ask("POST", "/tokens", label="One")
    assert "revoke" in await ann.refused(422, "POST", "/tokens", label="Two")
    for _ in range(2):
        await (latest := local_room.browser()).sign_in("Ann")
    assert len(await latest.ask("GET", "/sign-ins")) == 2


async def test_guessing_is_stopped_while_the_club_signs_in_from_the_same_address(local_room):
    names = [f"Member {number}" for number in range(40)]
    for name in names:
        await local_room.member(name)
    guesser = local_room.browser()
    for attempt in range(SIGN_INS_BY_NAME_AND_ADDRESS.count):
        await guesser.sign_in("member" + " " * attempt + "0", "a guess", 401)
    for _ in range(SIGN_INS_BY_NAME.count):
        await guesser.sign_in("Member 0", status=429)
    for name in names[1:]:
        await local_room.browser().sign_in(name)
    await local_room.browser("127.0.0.2").sign_in("Member 0")


async def test_guessing_from_many_addresses_is_stopped(local_room):
    async def guess(address):
        answer = await local_room.browser(address).post("/api/sign-ins", json={"name": "Ann", "password": "a guess"})
        return answer.status_code

    one_household = [await guess(f"2001:db8::{host}") for host in range(SIGN_INS_BY_NAME_AND_ADDRESS.count + 1)]
    assert one_household[-2:] == [401, 429]
    assert [await guess(f"127.0.1.{host}") for host in range(SIGN_INS_BY_NAME.count)][-1] == 429


async def test_signing_in_leads_only_to_the_rooms_own_pages(local_room):
    ann = await local_room.member("Ann")
    for asked in ("//other.example", "/\\other.example", "https://other.example", "/\t/other.example", "javascript:1"):
        assert (await ann.get("/sign-in", params={"next": asked})).headers["location"] == "/"
    to_sign_in = (await local_room.browser(accept="text/html").get("/admin/players?search=a")).headers["location"]
    assert (await ann.get(to_sign_in)).headers["location"] == "/admin/players?search=a"


async def test_two_rooms_on_one_host_keep_their_own_guests(open_local_room, tmp_path):
    first, second = [(await open_local_room(f"sqlite:///{tmp_path / name}.db")).browser() for name in "ab"]
    second.cookies.jar = first.cookies.jar
    guests = [await browser.ask("POST", "/guests") for browser in (first, second)]
    assert [(await browser.ask("GET", "/me"))["id"] for browser in (first, second)] == [each["id"] for each in guests]


async def test_lookalikes_that_an_earlier_version_let_in_keep_their_names(open_local_room, database_url, tmp_path):
    tom, armenian, cyrillic = "Tom", "T\N{ARMENIAN SMALL LETTER OH}m", "\N{CYRILLIC CAPITAL LETTER A}nn"
    old = f"sqlite:///{tmp_path}/old.db"

    def make_old_room(connection):
        migrating.migrate(connection, "0009")
        for row in ("1", tom, "tom"), ("2", armenian, armenian.lower()), ("3", cyrillic, "ann"):
            connection.exec_driver_sql("INSERT INTO players VALUES (?, ?, 0, 'member', ?, 0, 0, 0, 0)", row)

    look_into(old, make_old_room)
    target = database_url if "postgres" in database_url else f"sqlite:///{tmp_path}/new.db"
    admin("restore", tmp_path / "old.db", "--db", target, "--replace")
    room = await open_local_room(target)
    for name in (tom, armenian, cyrillic):
        await room.club.admin.reset_password(None, (await room.club.admin.player_called(name)).id, PASSWORD)
    for typed, name in ("TOM", tom), (armenian, armenian), ("Ann", cyrillic):
        browser = room.browser()
        assert (await browser.sign_in(typed))["name"] == name
        assert list(browser.cookies) == ["backroom"]
    for name in ("T0m", "Torn", "T\N{GREEK SMALL LETTER OMICRON}m", "Ann"):
        assert "taken" in await room.browser().refused(422, "POST", "/guests", name=name)
