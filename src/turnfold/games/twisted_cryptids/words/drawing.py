"""The table as text, 80 columns wide: the map, the players, the viewer's cards, the question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import islice, zip_longest
from textwrap import wrap

from turnfold import Pile, Result, Seat, Task, Viewer, is_hidden
from turnfold.games.twisted_cryptids.cards import ROUNDS, Sighting
from turnfold.games.twisted_cryptids.rules.dusk import encounter_sites
from turnfold.games.twisted_cryptids.rules.scoring import audience, worth
from turnfold.games.twisted_cryptids.table import Expansion, Phase, Table
from turnfold.games.twisted_cryptids.words import faces
from turnfold.games.twisted_cryptids.words.questions import asking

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


def draw(
    view: Table, viewer: Viewer, names: Sequence[str], acting: Mapping[Seat, Task]
) -> Iterator[str]:
    yield f"{_when(view)}.  Deck: {len(view.deck)}.  Discards: {len(view.discards)}."
    yield from _map(view, viewer)
    for line in _below_the_map(view, viewer, names, acting):
        yield from wrap(line, WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False)


def describe_progress(view: Table, names: Sequence[str]) -> str:
    if view.phase is not Phase.END:
        return _when(view)
    return _tie_break(view, names) or "The most Myth wins."


def _when(view: Table) -> str:
    return f"Round {view.round} of {ROUNDS}, {view.phase.title()}" if view.round else "Setup"


def _tie_break(view: Table, names: Sequence[str]) -> str | None:
    if len(tied := Result.highest(view.myth).winners) == 1:
        return None
    counts = ", ".join(f"{names[seat]} has {audience(view, seat)}" for seat in tied)
    return f"A tie goes to the most Humans on own Sites: {counts}."


def _below_the_map(
    view: Table, viewer: Viewer, names: Sequence[str], acting: Mapping[Seat, Task]
) -> Iterator[str]:
    yield f"Resting: {faces.crowd(view.resting)}."
    if view.phase is Phase.DAWN and view.events:
        yield f"Event: {faces.event(view.events[-1])}."
    if view.phase is Phase.DAY:
        sites = " or ".join(view.sites[site].name for site in encounter_sites(view))
        yield f"As things stand, the Encounter will be at {sites}."
    for expansion in view.expansions if acting else ():
        yield from notes(expansion, view)
    for seat in range(len(view.cryptids)):
        yield from _player(view, seat, f"{'>' if seat in acting else ' '} {names[seat]}")
    for seat in range(len(view.cryptids)):
        if not any(map(is_hidden, view.traits[seat])):
            yield from _secrets(view, seat, "Your" if seat == viewer else f"{names[seat]}'s")
    if view.phase is Phase.DAY and viewer in acting:
        yield from _KEYWORDS
    if view.phase is Phase.END and (tie_break := _tie_break(view, names)):
        yield tie_break
    for seat, question in acting.items():
        who = "You are" if seat == viewer else f"{names[seat]} is"
        yield f"{who} to {asking(question, view)}."


def _player(view: Table, seat: Seat, title: str) -> Iterator[str]:
    cryptid = view.cryptids[seat]
    stacks = "/".join(str(len(stack)) for stack in view.stacks[seat])
    facts = f"Myth {view.myth[seat]}, hand {len(view.hands[seat])}, Stacks {stacks}"
    yield f"{title} ({cryptid.name}): {facts}{', First Player' if seat == view.first else ''}"
    power = f"Power{' (used)' if view.power_used[seat] else ''}: {faces.power(cryptid.power)}."
    kinds = ", ".join(faces.kind(card.kind) for card in view.revealed[seat])
    yield f"    {power}  Turned up: {kinds}." if kinds else f"    {power}"


def _secrets(view: Table, seat: Seat, whose: str) -> Iterator[str]:
    for trait in view.traits[seat]:
        yield f"{whose} Trait: {faces.trait(trait)}"
    for spot, stack in enumerate(view.stacks[seat]):
        if stack and view.phase is not Phase.END:
            yield from _stack(view, f"{whose} Stack {spot + 1}", stack, view.spots[seat][spot])
    if view.unstacked[seat] and len(view.traits[seat]) > 1:  # After that they are the choices.
        yield f"{whose} Sightings:"
        yield from (f"    {faces.sighting(sighting)}" for sighting in view.unstacked[seat])
    if view.hands[seat]:
        yield f"{whose} hand: {'; '.join(faces.either(card.effects) for card in view.hands[seat])}."


def _stack(view: Table, title: str, stack: Pile[Sighting], site: int | None) -> Iterator[str]:
    """Only the top card can score in this round, so the rest wait for the Night to be spelt out."""
    where = "its Spot is not placed."
    if site is not None:
        where = f"{worth(stack.top, view.humans[site]):+} now at {view.sites[site].name}."
    shown = len(stack) if view.phase in (Phase.SETUP, Phase.NIGHT) else 1
    below = ", ".join(faces.kind(card.kind) for card in islice(stack, shown, None))
    yield f"{title}: {where}  Underneath: {below}." if below else f"{title}: {where}"
    yield from (f"    {faces.sighting(sighting)}" for sighting in islice(stack, shown))


def _map(view: Table, viewer: Viewer) -> Iterator[str]:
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
            []
            if site is None
            else _site(view, viewer, site, (row[1 - side], above[side], below[side]))
            for side, site in enumerate(row)
        ]
        boxes = [_boxed(text, max(map(len, texts))) for text in texts]
        for line, (one, other) in enumerate(zip_longest(*boxes, fillvalue="")):
            yield f"{one}{'----' if line == 1 and joined(*row) else '    '}{other}".rstrip()


def _site(view: Table, viewer: Viewer, at: int, drawn_beside: Sequence[int | None]) -> list[str]:
    """Its name with its number of Humans, and then what is on it."""
    site = view.sites[at]
    if site.closed:
        return [site.name, "[SINKHOLE]"]
    tokens = [
        f"{'You' if seat == viewer else view.cryptids[seat].name} #{spots.index(at) + 1}"
        for seat, spots in enumerate(view.spots)
        if at in spots
    ]
    tokens += [f"[{mark}]" for expansion in view.expansions for mark in marks(expansion, at)]
    tokens += ["[ENCOUNTER]"] * (view.encounter == at)
    # The no-break spaces keep each token on one line.
    lines = [faces.crowd(view.humans[at]), ", ".join(t.replace(" ", "\xa0") for t in tokens)]
    if afar := [view.sites[other].name for other in site.adjacent if other not in drawn_beside]:
        lines.append(f"Also next to {', '.join(afar)}")
    wrapped = [part.replace("\xa0", " ") for line in lines for part in wrap(line, _INSIDE) or [""]]
    return [f"{site.name} ({view.population(at)})", *wrapped]


def _boxed(lines: list[str], height: int) -> list[str]:
    """The first line is set into the top edge."""
    if not lines:
        return []
    title, *inside = lines + [""] * (height - len(lines))
    top, bottom = (f"+{text:-<{_BOX - 2}}+" for text in (f" {title} "[: _BOX - 2], ""))
    return [top, *(f"| {line:<{_INSIDE}} |" for line in inside), bottom]
