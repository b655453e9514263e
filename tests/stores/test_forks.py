import subprocess
import sys
from pathlib import Path

import pytest


def on(*databases):
    return pytest.mark.parametrize("url", databases, indirect=True)


def run(program, url):
    """Returns when every process that the program forked has ended too."""
    command = [sys.executable, "-Werror", "-m", "tests.stores.forking", program, url]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)
    assert (done.stderr, done.returncode) == ("", 0)


@on("sqlite")
def test_a_forked_worker_loses_no_move_whatever_becomes_of_the_first_store(url):
    run("outlive_the_parents_store", url)


@on("sqlite")
def test_a_forked_worker_loses_no_move_when_its_parent_exits(url, reopen):
    run("outlive_the_parent", url)
    assert [summary.revision for summary in reopen().list()] == [2]


@on("sqlite", "memory", "postgresql")
def test_a_fork_during_other_threads_calls_blocks_nobody_and_loses_nothing(url):
    run("fork_among_busy_threads", url)


@on("sqlite")
def test_a_child_waits_for_no_value_that_another_thread_was_computing(url):
    run("fork_while_a_thread_fills_a_cache", url)


@on("postgresql")
def test_a_child_leaves_its_parents_connections_alone(url):
    run("keep_the_parents_connection", url)


@on("sqlite")
def test_a_child_that_inherited_the_open_file_all_the_same_is_refused(url):
    run("fork_with_the_file_open", url)


@on("sqlite")
def test_starting_a_program_closes_no_connection(database):
    connection = database.use(lambda connection: connection)
    subprocess.run([sys.executable, "-ISc", ""], check=True)
    assert database.use(lambda connection: connection) is connection
