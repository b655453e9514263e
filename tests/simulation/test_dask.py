"""On a real cluster of two processes, on loopback."""

import socket
import sys
import types

import pytest
from distributed import Client, LocalCluster

import turnfold
from tests.bots.toys import Picking
from tests.simulation.toys import KillingOnce, Raising
from turnfold.cli import main
from turnfold.simulation import simulate


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dask")


@pytest.fixture(scope="module")
def address(folder):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=folder,
        env={"DIED_MARKER": str(folder / "died")},
    ) as cluster:
        yield cluster.scheduler_address


@pytest.mark.slow
def test_the_command_prints_what_it_does_without_a_cluster(address, capsys):
    command = ["simulate", "kuhn-poker", "--games", "200", "--seed", "1", "--json"]
    assert main([*command, "--dask", address]) == 0
    remote = capsys.readouterr().out
    assert main([*command, "--workers", "1"]) == 0
    assert capsys.readouterr().out == remote


def test_a_failed_match_is_saved_here_and_a_client_is_left_open(address):
    with Client(address, set_as_default=False) as client:
        report = simulate(Raising, 20, players=2, seed=1, dask=client)
        assert client.status == "running"
    assert turnfold.load(report.failures[0].path, game=Raising).seed == report.failures[0].seed


def test_a_dask_worker_can_run_a_simulation_of_its_own(address):
    with Client(address, set_as_default=False) as client:
        report = client.submit(simulate, "kuhn-poker", 20, seed=1).result()
    assert report == simulate("kuhn-poker", 20, seed=1, workers=1)


def test_a_game_that_the_workers_lack_is_explained(address, monkeypatch):
    module = types.ModuleType("only_here")
    module.Mine = type("Mine", (Picking,), {"__module__": "only_here"})
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(turnfold.SetupError, match=r"only_here.*on every worker"):
        simulate(module.Mine, 5, players=2, dask=address)


def test_a_worker_killed_on_the_way_changes_nothing(address, folder):
    report = simulate(KillingOnce, 300, players=2, seed=1, dask=address)
    assert (folder / "died").exists()
    assert report == simulate(Picking, 300, players=2, seed=1, workers=1)


def test_a_scheduler_that_is_not_there_is_an_error(monkeypatch):
    monkeypatch.setattr("turnfold.simulation.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:  # Bound, so that the port is nobody else's, but not listening.
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(turnfold.SetupError, match="cannot reach a Dask scheduler"):
            simulate("kuhn-poker", 5, dask=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
