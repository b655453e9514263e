"""Databases that a release wrote hold what they held, and their matches go on."""

import pytest
from starlette.testclient import TestClient

import turnfold
from tests.postgres import postgres  # noqa: F401
from tests.release.reading import (
    bearer,
    changes_from,
    copy_of_postgresql,
    copy_of_sqlite,
    read_listings,
    read_stored,
    uninstalled_games,
)
from tests.release.releases import as_json, differences, each_release_slowly, recorded
from tests.waiting import until
from turnfold import Conflict
from turnfold.server import create_app

pytestmark = each_release_slowly

WAITING = "served, with a bot to act"


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return request.param


@pytest.fixture
def url(request, release, database, tmp_path):
    if database == "sqlite":
        return copy_of_sqlite(release, tmp_path)
    return copy_of_postgresql(release, request.getfixturevalue("postgres"))


@pytest.fixture
def store(release, url):
    with turnfold.open_store(url, games=uninstalled_games(release)) as store:
        yield store


@pytest.fixture
def record(release, database):
    return recorded(release / "stores" / f"{database}.expected.json")


@pytest.fixture
def http(release, store):
    with TestClient(create_app(store, games=uninstalled_games(release))) as http:
        yield http


def still_matches(record):
    """All but the one in which a server's bot moves at once."""
    return {name: match for name, match in record["matches"].items() if name != WAITING}


def test_the_listings_are_as_they_were(store, record):
    assert differences(record["listings"], as_json(read_listings(store))) == []


def test_each_match_reads_as_it_did(store, http, record):
    changed = {
        name: changes_from(match["read"], read_stored(store, http, match["id"], match["tokens"]))
        for name, match in still_matches(record).items()
    }
    assert changed and {name: found for name, found in changed.items() if found} == {}


def test_a_key_gets_its_first_answer_and_refuses_another_action(store, record):
    moves = [(each["id"], move) for each in record["matches"].values() for move in each["keys"]]
    assert moves
    before = store.list()
    for id, move in moves:
        step = store.play(id, move["seat"], move["action"], key=move["key"])
        assert (step.index, step.seat) == (move["index"], move["seat"])
        with pytest.raises(Conflict):
            store.play(id, move["seat"], move["another action"], key=move["key"])
    assert store.list() == before


def test_play_goes_on_from_the_oldest_revision_that_was_accepted(release, url, store, record):
    played = {}
    for name, match in still_matches(record).items():
        id, revision = match["id"], match["read"]["revision"]
        for seat, accepted in list(match["read"]["revisions that play accepts"].items())[-1:]:
            action = store.get(id).legal(int(seat))[0]
            for refused in set(range(revision)) - set(accepted):
                with pytest.raises(Conflict):
                    store.play(id, int(seat), action, revision=refused)
            step = store.play(id, int(seat), action, revision=accepted[0], key="a new key")
            played[name] = (id, revision + 1, step)
    assert played
    with turnfold.open_store(url, games=uninstalled_games(release)) as reopened:
        for id, revision, step in played.values():
            assert (reopened.get(id).revision, reopened.get(id).steps[-1]) == (revision, step)


def test_the_host_can_undo_end_add_and_delete(store, record):
    ids = [match["id"] for match in record["matches"].values()]
    for id in ids:
        match = store.get(id)
        if len(match.steps) > 1:
            store.undo(id, revision=match.revision)
        assert store.end(id, "Closing time").index == max(1, len(match.steps) - 1)
    added = store.add(turnfold.new("kuhn-poker", 2))
    assert [summary.id for summary in store.list(status="finished")] == ids
    for id in ids:
        store.delete(id)
    assert [summary.id for summary in store.list()] == [added]


def test_a_token_still_plays_and_a_key_still_holds_over_http(http, record):
    match = record["matches"]["served, with two people"]
    url, tokens = f"/api/matches/{match['id']}", match["tokens"]
    assert match["keys"]
    for move in match["keys"]:
        body = {"action": move["action"], "key": move["key"]}
        answer = http.post(f"{url}/actions", json=body, headers=bearer(tokens, move["seat"]))
        assert answer.json()["revision"] == move["revision"]
    foreign = record["matches"][WAITING]["tokens"]
    assert http.get(url, headers=bearer(foreign, 0)).status_code == 401

    while (table := http.get(url).json())["to_act"]:
        headers = bearer(tokens, table["to_act"][0])
        body = {"action": http.get(url, headers=headers).json()["legal"][0]["action"]}
        assert http.post(f"{url}/actions", json=body, headers=headers).status_code == 200
    assert table["result"]


def test_the_bots_still_play_their_seats(store, http, record):
    match = record["matches"]["served, with a person to act"]
    url, body = f"/api/matches/{match['id']}/actions", {"action": {"type": "bet"}}
    assert http.post(url, json=body, headers=bearer(match["tokens"], 0)).status_code == 200
    for id in (match["id"], record["matches"][WAITING]["id"]):
        until(lambda id=id: store.get(id).result)
        assert [step.seat for step in store.get(id).steps] == [None, 0, 1]
