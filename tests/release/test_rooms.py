"""The users, invitations, clocks and rematches that a release stored still hold."""

import pytest

import turnfold
from tests.postgres import postgres  # noqa: F401
from tests.release.reading import copy_of_postgresql, copy_of_sqlite, read_rooms, uninstalled_games
from tests.release.releases import RELEASES, differences, recorded

BID = {"type": "bid", "coins": 0}


def check_that_they_go_on(store, rooms):
    ids = {name: room["id"] for name, room in rooms.items()}
    used, unused = rooms["invited"]["invites"]
    with pytest.raises(turnfold.Conflict):
        store.join(ids["invited"], used)
    seat, token = store.join(ids["invited"], unused, user="cy")
    room = store.room(ids["invited"])
    assert seat == room.seat_of(token) == 1 and room.seats[1].deadline

    store.answer_undo(ids["asked for an undo"], 2, True)
    assert len(store.get(ids["asked for an undo"]).steps) == 1

    rematch, token = store.rematch(ids["resigned"], 1)
    assert (rematch, store.room(rematch).seat_of(token)) == (ids["a rematch on offer"], 1)

    store.time_out(ids["late"], 1, BID)
    assert [each.timeouts for each in store.room(ids["late"]).seats] == [1, 1]


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_the_rooms_read_as_they_did_and_go_on(database, request, tmp_path):
    for release in (each for each in RELEASES if (each / "rooms").exists()):
        if database == "sqlite":
            url = copy_of_sqlite(release, tmp_path, "rooms")
        else:
            url = copy_of_postgresql(release, request.getfixturevalue("postgres"), "rooms")
        record = recorded(release / "rooms" / f"{database}.expected.json")
        with turnfold.open_store(url, games=uninstalled_games(release)) as store:
            assert differences(record["read"], read_rooms(store, record["rooms"])) == [], release
            check_that_they_go_on(store, record["rooms"])
