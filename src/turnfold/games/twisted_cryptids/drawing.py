"""The table as text, 80 columns wide: the map, the players, the viewer's cards, the question."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from itertools import zip_longest
from textwrap import wrap

from turnfold import Seat, Viewer, is_hidden
from turnfold.games.twisted_cryptids import faces
from turnfold.games.twisted_cryptids.cards import FLAVORS, ROUNDS, Flavor
from turnfold.games.twisted_cryptids.questions import asking
from turnfold.games.twisted_cryptids.rules.agenda import question_for, to_act
from turnfold.games.twisted_cryptids.rules.dusk import encounter_sites
from turnfold.games.twisted_cryptids.table import Expansion, Phase, Table

WIDTH = 80
_INSIDE = 34
_BOX = _INSIDE + 4
_KEYWORDS = (
    "Lure: from next door to your Site.  Scare: from your Site to next door.",
    "Attract: from rest to your Site.  Extract: from your Site or next door to rest.",
)


@singledispatch
def marks(expansion: Expansion, site: int) -> Iterable[str]:
    """What an expansion has on a Site."""
    return ()


@singledispatch
def notes(expansion: Expansion, view: Table) -> Iterable[str]:
    """An expansion's lines under the map."""
    return ()


def draw(view: Table, viewer: Viewer, names: Sequence[str]) -> Iterator[str]:
    when = f"Round {view.round} of {ROUNDS}, {view.phase.title()}" if view.round else "Setup"
    yield f"{when}.  Deck: {len(view.deck)}.  Discards: {len(view.discards)}."
    yield from _map(view)
    for line in _below_the_map(view, viewer, names):
        yield from wrap(line, WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False)


def _below_the_map(view: Table, viewer: Viewer, names: Sequence[str]) -> Iterator[str]:
    yield f"Resting: {_crowd(view.resting)}."
    if view.phase is Phase.DAWN and view.events:
        yield f"Event: {faces.event(view.events[-1])}."
    if view.phase is Phase.DAY:
        sites = " or ".join(view.sites[site].name for site in encounter_sites(view))
        yield f"As things stand, the Encounter will be at {sites}."
    for expansion in view.expansions:
        yield from notes(expansion, view)
    acting = to_act(view)
    for seat in range(len(view.cryptids)):
        yield from _player(view, seat, f"{'>' if seat in acting else ' '} {names[seat]}")
    for seat in range(len(view.cryptids)):
        if not any(map(is_hidden, view.traits[seat])):
            yield from _secrets(view, seat, "Your" if seat == viewer else f"{names[seat]}'s")
    if view.phase is Phase.DAY and viewer in acting:
        yield from _KEYWORDS
    for seat in acting:
        who = "You are" if seat == viewer else f"{names[seat]} is"
        yield f"{who} to {asking(question_for(view, seat), view)}."


def _player(view: Table, seat: Seat, title: str) -> Iterator[str]:
    cryptid = view.cryptids[seat]
    stacks = "/".join(str(len(stack)) for stack in view.stacks[seat])
    facts = f"Myth {view.myth[seat]}, hand {len(view.hands[seat])}, Stacks {stacks}"
    yield f"{title} ({cryptid.name}): {facts}{', First Player' if seat == view.first else ''}"
    yield f"    Power{' (used)' if view.power_used[seat] else ''}: {faces.power(cryptid.power)}"
    if view.revealed[seat]:
        yield f"    Turned up: {', '.join(faces.kind(card.kind) for card in view.revealed[seat])}"


def _secrets(view: Table, seat: Seat, whose: str) -> Iterator[str]:
    for trait in view.traits[seat]:
        yield f"{whose} Trait: {faces.trait(trait)}"
    for spot, (stack, site) in enumerate(zip(view.stacks[seat], view.spots[seat], strict=True)):
        if stack:
            where = "Spot not placed" if site is None else f"Spot on {view.sites[site].name}"
            yield f"{whose} Stack {spot + 1} ({where}), top first:"
            yield from (f"    {faces.sighting(sighting)}" for sighting in stack)
    if view.unstacked[seat]:
        yield f"{whose} Sightings to stack:"
        yield from (f"    {faces.sighting(sighting)}" for sighting in view.unstacked[seat])
    if view.hands[seat]:
        yield f"{whose} hand:"
        yield from (f"    {faces.action(card)}" for card in view.hands[seat])


def _map(view: Table) -> Iterator[str]:
    """Two columns: the Sites run clockwise from the top left, and lines join adjacent ones."""
    size = len(view.sites)
    right = range(1, size // 2 + 1)
    left = [0, *range(size - 1, size // 2, -1)]
    rows: list[tuple[int | None, int | None]] = list(zip_longest(left, right))

    def joined(one: int | None, other: int | None) -> bool:
        return one is not None and other in view.sites[one].adjacent

    for at, row in enumerate(rows):
        above, below = rows[at - 1] if at else (None, None), [*rows, (None, None)][at + 1]
        if at:
            bars = ["|" if joined(*pair) else "" for pair in zip(row, above, strict=True)]
            yield f"{bars[0]:^{_BOX}}    {bars[1]:^{_BOX}}".rstrip()
        texts = [
            [] if site is None else _site(view, site, (row[1 - side], above[side], below[side]))
            for side, site in enumerate(row)
        ]
        boxes = [_boxed(text, max(map(len, texts))) for text in texts]
        for line, (one, other) in enumerate(zip_longest(*boxes, fillvalue="")):
            yield f"{one}{'----' if line == 2 and joined(*row) else '    '}{other}".rstrip()


def _site(view: Table, at: int, drawn_beside: Sequence[int | None]) -> list[str]:
    site = view.sites[at]
    tokens = [mark for expansion in view.expansions for mark in marks(expansion, at)]
    tokens += ["ENCOUNTER"] * (view.encounter == at) + ["SINKHOLE"] * site.closed
    lines = [" ".join([site.name, *(f"[{token}]" for token in tokens)])]
    if not site.closed:
        spots = [f"{view.cryptids[s].name} #{view.spots[s].index(at) + 1}" for s in view.owners(at)]
        lines += [_crowd(view.humans[at]), f"Spots: {', '.join(spots) or 'none'}"]
    if afar := [view.sites[other].name for other in site.adjacent if other not in drawn_beside]:
        lines.append(f"Also next to {', '.join(afar)}")
    return [part for line in lines for part in wrap(line, _INSIDE)]


def _boxed(lines: list[str], height: int) -> list[str]:
    edge = f"+{'-' * (_BOX - 2)}+"
    padded = lines + [""] * (height - len(lines))
    return [edge, *(f"| {line:<{_INSIDE}} |" for line in padded), edge] if lines else []


def _crowd(crowd: dict[Flavor, int]) -> str:
    return ", ".join(faces.humans(crowd[f], f) for f in FLAVORS if crowd[f]) or "no Humans"
