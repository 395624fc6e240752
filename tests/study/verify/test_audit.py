import codecs
import gzip
import json
import os
from random import Random

import msgspec
import pytest

from backroom.core.errors import BadInput
from backroom.games.registry import GAMES
from backroom.study.verify.audit import audit, report
from backroom.study.verify.record import read_record
from backroom.study.verify.registry import checker_for
from tests.study.verify.records import TABLES, forgeries, put, record_of

MOST_EVENTS_CHECKED = 1_000_000 if os.environ.get("BACKROOM_FULL_TESTS") else 8000  # for each game's forgeries


def check(record):
    return audit(read_record(msgspec.json.encode(record)))


def passes_with(record, path, forged):
    true = put(record, path, forged)
    try:
        check(record)
    except BadInput:
        return False
    finally:
        put(record, path, true)
    return True


def of_type(record, kind):
    return [event for event in record["events"] if event["type"] == kind]


def renumbered(record):
    for seq, event in enumerate(record["events"], 1):
        event["seq"] = seq
    return record


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_a_checker_that_knows_its_deck(game):
    options = game.read_options({})
    assert len(checker_for(game, options).deck or ()) == game.deck_size(options)


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("name", TABLES)
def test_a_true_record_checks_out_for_a_player_and_a_spectator(name, viewer):
    record = record_of(name, viewer)
    findings = check(record)
    drawn = [event for event in of_type(record, "chance_drawn") if event["dice"] != []]
    assert findings.throws + findings.deals == len(drawn) > 1
    assert findings.untouched == [event["seq"] for event in drawn if not event["proven"]]


@pytest.mark.parametrize("name", TABLES)
def test_changing_any_one_die_or_card_fails(name):
    record = record_of(name)
    changes = list(forgeries(record))
    assert len(changes) > 30
    tried = min(len(changes), MOST_EVENTS_CHECKED // len(record["events"]))
    assert [change for change in Random(1).sample(changes, tried) if passes_with(record, *change)] == []


def test_a_game_that_nobody_chose_and_a_second_board_that_nobody_was_offered_fail():
    record = record_of("home game")
    chosen, offered = (record["events"].index(of_type(record, kind)[0]) for kind in ("game_chosen", "runs_offered"))
    other = "omaha" if record["events"][chosen]["variant"] == "omaha-hi-lo" else "omaha-hi-lo"
    assert not passes_with(record, ("events", chosen, "variant"), other)
    assert not passes_with(record, ("events", offered, "type"), "hidden")


def test_cards_that_nobody_was_dealt_fail():
    euchre = record_of("euchre")
    started = of_type(euchre, "deal_started")[0]
    started |= {"type": "up_card_taken", "seat": started["dealer"], "card": started["up_card"]}
    with pytest.raises(BadInput, match="only the dealer can take the up-card"):
        check(euchre)
    poker = record_of("hi-lo")
    of_type(poker, "cards_shown")[0].update(seat=8, cards=[])
    with pytest.raises(BadInput, match="does not show a whole hand"):
        check(poker)


def test_a_seal_that_is_not_text_is_refused():
    record = record_of("hold'em")
    of_type(record, "cards_opened")[0]["opened"][0]["salt"] = "\ud800"
    with pytest.raises(BadInput, match="stands for no character"):
        audit(read_record(json.dumps(record).encode()))


def test_a_throw_that_is_changed_wherever_it_is_written_fails_against_the_secret():
    record = record_of("backgammon")
    drawn = of_type(record, "chance_drawn")[-1]
    thrown = record["events"][drawn["seq"]]
    drawn["dice"] = thrown["dice"] = [7 - die for die in drawn["dice"]]
    with pytest.raises(BadInput, match=rf"Event {drawn['seq']} \(chance_drawn\) does not check out: it has"):
        check(record)


@pytest.mark.parametrize(
    ("kind", "field", "forged", "cause"),
    [
        ("nonce_added", "nonce", "another", "where chance gave"),
        ("secret_shown", "secret", "00" * 32, "not the secret"),
        ("secret_shown", "secret", "no", "not hexadecimal"),
        ("chance_committed", "commitment", "00" * 32, "not the secret"),
        ("chance_committed", "cards", 10**9, "does not seal"),
        ("chance_drawn", "proven", True, "whether a nonce"),
        ("chance_drawn", "sides", 0, "0 sides"),
        ("thrown", "type", "hidden", "were due"),
        ("thrown", "set_up", True, "sets up dice"),
        ("secret_shown", "type", "hidden", "not opened"),
        ("table_closed", "type", "hidden", "stops before"),
        ("played", "seq", 0, "is missing"),
        ("played", "steps", "none", "is damaged"),
    ],
)
def test_a_changed_proof_fails_with_its_cause(kind, field, forged, cause):
    record = record_of("backgammon")
    for event in of_type(record, kind):
        event[field] = forged
    with pytest.raises(BadInput, match=cause):
        check(record)


def test_a_throw_may_be_neither_passed_over_nor_used_twice():
    record = record_of("backgammon")
    last = of_type(record, "thrown")[-1]["seq"]
    played = of_type(record, "played")[-1]["seq"]
    turn = record["events"][last - 1 : played]
    record["events"][last - 1 : played] = []
    with pytest.raises(BadInput, match="passed over"):
        check(renumbered(record))
    record["events"][last - 1 : last - 1] = [dict(event) for event in turn * 2]
    with pytest.raises(BadInput, match="second time"):
        check(renumbered(record))


def test_the_report_tells_of_a_restore():
    record = record_of("stages", restored=True)
    (restore,) = of_type(record, "room_restored")
    assert f"changed its secret (event {restore['seq']})" in "".join(report("Acey-deucey", check(record)))


def test_the_report_says_what_is_unproven():
    findings = check(record_of("resumed", nonces=False))
    summary, untouched, resumed, _ = report("Backgammon", findings)
    assert f"checked {findings.throws} throws in 2 rounds" in summary
    assert untouched.startswith(f"Unproven: {findings.throws} draws came before any player's nonce")
    assert "set by its options" in resumed


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_record_reads_however_it_was_saved(save):
    record = record_of("euchre")
    assert audit(read_record(save(json.dumps(record, indent=2)))) == check(record)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no record"),
        (b'<pre>{"format": "backroom-table-1"}</pre>', "nothing around it"),
        (b'{"detail": "This table is private."}', "refusal.*private"),
        (b'{"format": "backroom-table-1", "events": [', "cut short at line 1"),
        (b'{"format": "backroom-table-1"}' * 2, "more than one"),
        (b'{"format": "backroom-table-1"}', "damaged"),
        (b'{"players": []}', "not a table's record"),
        (b'{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_record_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_record(data)
