"""Saves that are past a limit, or claim to be. Each gives its bytes, and what is said of them."""

import json
from zlib import crc32

import msgpack

import turnfold
from tests.saves.toys import as_binary, data_of, forged, frames_of

MIB = 1 << 20
BILLION = 10**9
ARRAY_OF_A_BILLION = b"\xdd" + BILLION.to_bytes(4)
HAND = turnfold.new("kuhn-poker", 2, seed=1)
SAVE, DATA = turnfold.dumps(HAND), data_of(HAND)
START, HEADER = SAVE[:10], SAVE[: frames_of(SAVE)[0][0]]


def with_frame(before, payload):
    checksum = crc32(START) if before == START else int.from_bytes(before[-4:])
    return before + msgpack.packb(payload + crc32(payload, checksum).to_bytes(4))


def in_json(field, text):
    """The save, with this text for a field of its header, or for an event."""
    step = {**DATA["steps"][0], "events": ["HERE"]}
    data = {**DATA, "steps": [step]} if field == "event" else {**DATA, field: "HERE"}
    return json.dumps(data).replace('"HERE"', text).encode()


def claim_a_billion_steps(arrays):
    entries = arrays[0][0]
    arrays[0][0], arrays[0][3] = [*entries, BILLION], len(entries)
    del arrays[1:]


def repeat_a_text(arrays):
    first = len(arrays[0][0])
    arrays[1] = [["😀" * 64], 0, 0, [None, *[first] * 500_000]]


def cards(count):
    match = turnfold.new("crispy-critters", 2, seed=1)
    data, chosen = data_of(match), turnfold.to_data(match.game.options.cards)
    chosen["critters"][0]["count"] = count
    return as_binary({**data, "options": {"cards": chosen}})


CASES = {
    "a billion players, as a count": (
        lambda: as_binary({**DATA, "players": BILLION}),
        "expected a list of names",
    ),
    "a billion players, as a list": (
        lambda: with_frame(START, b"\x94\x90" + ARRAY_OF_A_BILLION),
        "header: .*damaged",
    ),
    "a billion steps": (lambda: forged(SAVE, claim_a_billion_steps), "step 0: .*cut short"),
    "a billion events": (lambda: with_frame(HEADER, ARRAY_OF_A_BILLION), "step 0: .*damaged"),
    "a billion frames": (lambda: START + ARRAY_OF_A_BILLION, "header: .*damaged"),
    "a frame of a billion bytes": (
        lambda: HEADER + b"\xc6" + BILLION.to_bytes(4) + bytes(20 * MIB),
        "step 0: .*damaged",
    ),
    "a billion cards": (lambda: cards(BILLION), "header: card set: .*count"),
    "arrays that each claim a million items": (
        lambda: with_frame(HEADER, (b"\xdd" + (10**6).to_bytes(4)) * 500 + bytes(MIB)),
        "step 0: .*(cut short|damaged|nested)",
    ),
    "millions of empty arrays": (
        lambda: with_frame(HEADER, msgpack.packb([[], 0, 0, [None, *[[0]] * 2_000_000]])),
        "step 0: .*limit of 1 MiB",
    ),
    "millions of numbers": (
        lambda: with_frame(HEADER, msgpack.packb([[], *[0] * 4_000_000])),
        "step 0: .*limit of 1 MiB",
    ),
    "a short text that stands for 128 MB": (lambda: forged(SAVE, repeat_a_text), "limit of 1 MiB"),
    "deep binary": (
        lambda: with_frame(HEADER, b"\x94\x90\0\0" + b"\x92\xc0" * 100_000 + b"\0"),
        "step 0: .*nested more than 64",
    ),
    "deep JSON": (lambda: in_json("event", "[" * MIB), "step 0: .*nested more than 64"),
    "deep metadata": (
        lambda: in_json("metadata", '{"a":' * 70 + "1" + "}" * 70),
        "header: .*nested more than 64",
    ),
    "a long JSON text": (lambda: in_json("event", f'"{"x" * 50 * MIB}"'), "step 0: .*limit"),
    "millions of JSON lists": (
        lambda: in_json("event", "[]," * 10_000_000 + "0"),
        "step 0: .*limit of 1 MiB",
    ),
    "millions of JSON players": (
        lambda: in_json("players", "[" + '"a",' * 5_000_000 + '"a"]'),
        "header: players: .*limit",
    ),
    "millions of keys in the header": (
        lambda: in_json("format", "1," + ",".join(f'"{n}":0' for n in range(MIB))),
        "header: unknown field",
    ),
    "a number of a million digits": (lambda: in_json("event", "9" * MIB), "huge number"),
}
