import json
import re
import shutil
import subprocess
import sys
from functools import partial

import dask
import pytest
import yaml
from typer.testing import CliRunner

from backroom.bots.duel import Contestant, duel
from backroom.cli import app
from backroom.core.errors import BadInput
from backroom.engine import cluster as connection
from backroom.engine.backgammon import rollout
from backroom.engine.backgammon.depth import Rollout
from backroom.engine.backgammon.engine import MONEY, STANDARD
from backroom.engine.backgammon.network.files import read_networks
from backroom.engine.backgammon.questions import payoffs_at
from backroom.engine.backgammon.rollout import Conditions, Start, TrialRunner
from backroom.engine.cluster import on_cluster
from backroom.engine.workers import Workers, on_this_machine
from backroom.games.backgammon.kernel.stages import EXTRA_THROW
from backroom.games.backgammon.position import Position
from backroom.games.registry import GAMES
from tests.dask_cluster import DaskCluster
from tests.room_process import free_port
from tests.study.backgammon.samples import TRANSCRIPT

RACE = "9 6x2 5x3 4x3 3x2 2 | 8 6x2 5x3 4x3 3x3"
FRACTION = re.compile(r"-?\d+\.\d+(?:e-\d+)?")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with DaskCluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def backroom(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def fractions_in(text):
    """Their last digits may differ between processes, as compiled code is free to add in any order."""
    return list(map(float, FRACTION.findall(text)))


def test_a_duel_is_the_same_when_a_worker_dies_half_way(cluster):
    def kill_half_way(done):
        if done >= 30 and len(cluster.workers) == 2:
            cluster.kill_a_worker()

    cluster.staff(2)
    play = partial(duel, GAMES["video-poker"], *(Contestant("video-poker", each) for each in ("expert", "random")), 400)
    with on_cluster(cluster.address) as workers:
        assert workers.width == 2
        assert play(report=kill_half_way, workers=workers) == play()
    assert len(cluster.workers) == 1


@pytest.mark.parametrize(
    "command",
    [
        ("duel", "hypergammon", "club", "beginner", "--games", 12, "--seed", 3),
        ("hint", RACE, "21", "--rollout", 12, "--seed", 3),
        ("analyse", "night.mat", "night.mat", "--plies", 0),
    ],
    ids=lambda command: command[0],
)
def test_a_command_gives_the_answer_of_one_machine_though_a_worker_is_killed(cluster, command, tmp_path, monkeypatch):
    (tmp_path / "night.mat").write_text(TRANSCRIPT)
    monkeypatch.chdir(tmp_path)
    alone = backroom(*command, "--json")
    assert json.loads(alone.splitlines()[0]).keys() & {"mean", "plays", "players"}
    spread = cluster.losing_a_worker(lambda: backroom(*command, "--json", "--cluster", cluster.address))
    assert FRACTION.split(spread) == FRACTION.split(alone)
    assert fractions_in(spread) == pytest.approx(fractions_in(alone), abs=1e-4)


def test_training_goes_on_though_a_worker_is_killed(cluster, tmp_path):
    out = tmp_path / "young.safetensors"
    command = ("train", "hypergammon", "--fresh", "--blocks", 2, "--minutes", 0.01, "--out", out)
    cluster.losing_a_worker(lambda: backroom(*command, "--cluster", cluster.address))
    _, notes = read_networks(out)
    assert int(notes["games"]) > 100
    assert notes["commands"].endswith("--cluster ADDRESS")


def test_many_workers_run_ahead_of_a_rollout_and_change_nothing(monkeypatch):
    monkeypatch.setattr(rollout, "BATCH", 12)
    starts = [Start(position.board, EXTRA_THROW) for position in (Position.parse(RACE), Position.parse(RACE).flipped())]

    def second_stops_at_24(equities):
        return [0, 1] if len(equities[0]) < 24 else [0]

    def roll(workers):
        conditions = Conditions(STANDARD, None, MONEY, payoffs_at(STANDARD, MONEY))
        results = TrialRunner(workers=workers).run(conditions, Rollout(40), starts, second_stops_at_24)
        return [rows.tolist() for rows in results]

    with on_this_machine(1) as one:
        narrow, wide = roll(one), roll(Workers(one.executor, width=200))
    assert (list(map(len, narrow)), wide) == ([40, 24], narrow)


def test_a_worker_with_another_release_is_refused(cluster, monkeypatch):
    cluster.staff(1)
    monkeypatch.setattr(connection, "_release", lambda: "another")
    with on_cluster(cluster.address) as workers, pytest.raises(BadInput, match="another release"):
        workers.executor.submit(int).result()


def test_losing_every_worker_and_then_the_scheduler_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "WORKERLESS_SECONDS", 0.2)
    monkeypatch.setattr(connection, "_LOOK_SECONDS", 0.1)
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 3)
    with DaskCluster(tmp_path) as doomed:
        with pytest.raises(BadInput, match="no worker"), on_cluster(doomed.address):
            pass
        doomed.staff(1)
        with on_cluster(doomed.address) as workers:
            doomed.kill_a_worker()
            job = workers.executor.submit(int)
            with pytest.raises(BadInput, match="no worker"):
                job.result()
            doomed.client.close()
            doomed.scheduler.kill()
            doomed.scheduler.wait()
            with pytest.raises(BadInput, match=r"scheduler at \S+ was lost"):
                job.result()


def test_an_address_that_leads_nowhere_is_told(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.2)
    for address, cause in [
        (f"127.0.0.1:{free_port()}", "No Dask scheduler answered"),
        ("pigeon://127.0.0.1:1", "cannot be used"),
        ("tcp://127.0.0.1:port", "cannot be used"),
        ("", "that of its scheduler"),
    ]:
        with pytest.raises(BadInput, match=cause):
            backroom("duel", "standard", "random", "random", "--cluster", address)


@pytest.mark.parametrize(("protocol", "cause"), [("tls", "no certificates"), ("pigeon", "pigeon")])
def test_an_unusable_address_leaves_no_traceback_at_exit(protocol, cause):
    address = f"{protocol}://127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "backroom", "duel", "video-poker", "random", "random", "--cluster", address]
    (line,) = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert cause in line


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl, to make a certificate.")
def test_the_manuals_certificate_and_configuration_encrypt_a_cluster(tmp_path, monkeypatch, request):
    page = (request.config.rootpath / "docs" / "clusters.md").read_text(encoding="utf-8")
    subprocess.run(re.search(r"openssl .*", page)[0].split(), cwd=tmp_path, check=True, capture_output=True)
    settings = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1].replace("/etc/dask", str(tmp_path))
    (tmp_path / "tls.yaml").write_text(settings)
    monkeypatch.setenv("DASK_CONFIG", str(tmp_path / "tls.yaml"))
    command = ("duel", "video-poker", "beginner", "random", "--games", 20, "--seed", 1)
    tls = dask.config.merge(dask.config.config, yaml.safe_load(settings))["distributed"]["comm"]["tls"]
    with dask.config.set({"distributed.comm.tls": tls}), DaskCluster(tmp_path, "tls") as encrypted:
        encrypted.staff(1)
        assert backroom(*command, "--cluster", encrypted.address) == backroom(*command)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"backroom\[cluster\]"):
        backroom("duel", "standard", "random", "random", "--cluster", "127.0.0.1:8786")


def test_a_hint_needs_a_rollout_to_use_a_cluster():
    refused = CliRunner().invoke(app, ["hint", RACE, "--cluster", "127.0.0.1:8786"])
    assert (refused.exit_code, "--rollout" in refused.output) == (2, True)
