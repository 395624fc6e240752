from prometheus_client.parser import text_string_to_metric_families

from tests.people import make_member
from tests.server.client import Client


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").raise_for_status().text)
    return {(sample.name, *sorted(sample.labels.items())): sample.value for each in families for sample in each.samples}


def test_the_operator_alone_reads_metrics_and_they_follow_play(room):
    ann, operator, prometheus = Client(room, "Ann"), Client(room), Client(room)
    assert Client(room).get("/metrics").status_code == 401
    assert ann.get("/metrics").status_code == 403
    operator.headers["authorization"] = f"Bearer {make_member(room.db, 'Keeper of Metrics', operator=True)[1]}"
    prometheus.headers["authorization"] = f"Bearer {operator.ask('POST', '/api/tokens', label='Prometheus')['token']}"

    before = scrape(prometheus)
    table = ann.act(ann.open_table("me", "me"))
    ann.get(f"/no-such-page/{table['id']}")
    after = scrape(prometheus)

    labels = ("method", "POST"), ("route", "/api/tables/{table_id}/actions")
    for key in ("backroom_requests_total", *labels, ("status", "200")), ("backroom_request_seconds_count", *labels):
        assert after[key] == before.get(key, 0) + 1
    assert after["backroom_writes_total",] >= before["backroom_writes_total",] + 2
    assert after["backroom_tables_in_memory",] >= 1
    assert after["backroom_healthy",] == after["backroom_senior",] == 1
    assert table["id"] not in str(after)
