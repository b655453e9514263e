"""The expansion's words, registered with those of the base game."""

from collections.abc import Iterator, Sequence

from turnfold import is_hidden
from turnfold.games.twisted_cryptids.cardset import Cards
from turnfold.games.twisted_cryptids.table import Table
from turnfold.games.twisted_cryptids.unicorn_frenzy import rules as r
from turnfold.games.twisted_cryptids.unicorn_frenzy.cards import CHAOS_DECK
from turnfold.games.twisted_cryptids.words import drawing, faces, labels, narration, questions

HOW_TO_PLAY = {
    "Unicorn Frenzy": (
        f"The Unicorn starts where the most Spots are. If {r.HUMANS_FOR_CHAOS} or more Humans are "
        "with it at Dusk, the top Chaos Magic card takes effect, before any Sighting.",
        "Each Night that card goes to the bottom. The Unicorn moves one Site clockwise for each "
        "Human on its Site, and then on until it finds a Spot.",
    ),
    "Chaos Magic cards": tuple(f"{card.name} ({card.text})." for card in CHAOS_DECK),
}


@narration.narrate.register
def narrate(
    event: r.ChaosShuffled | r.ChaosExposed | r.ChaosBuried | r.ChaosUnleashed | r.UnicornMoved,
    cards: Cards,
    names: Sequence[str],
) -> str | None:
    match event:
        case r.ChaosShuffled():
            return "The Chaos Magic deck is shuffled."
        case r.ChaosExposed(card):
            return f"The top Chaos Magic card is {card.name} ({card.text})."
        case r.ChaosUnleashed(card):
            return f"The Unicorn unleashes {card.name} ({card.text})."
        case r.UnicornMoved(source, site):
            verb = (
                "appears at" if source is None else "ends up at" if source == site else "trots to"
            )
            return f"The Unicorn {verb} {cards.sites[site].name}."
    return None


@labels.label.register
def label(action: r.ChooseFlavor, cards: Cards, view: Table) -> str:
    count = view.crowd(view.encounter)[action.flavor]
    return f"Send {faces.humans(count, action.flavor)} to the Rest Area"


labels.BEFORE_A_SITE["place_unicorn"] = "Place the Unicorn on"
questions.ASKING["place_unicorn"] = "place the Unicorn on a Site with the most Spots"
questions.ASKING["flee"] = "choose which of the rarest Flavors runs from the Encounter"


@drawing.marks.register
def marks(unicorn: r.Unicorn, site: int) -> Iterator[str]:
    if unicorn.site == site:
        yield "UNICORN"


@drawing.notes.register
def notes(unicorn: r.Unicorn, view: Table) -> Iterator[str]:
    if unicorn.deck and not is_hidden(unicorn.deck.top):
        card = unicorn.deck.top
        when = f"at Dusk, if {r.HUMANS_FOR_CHAOS} or more Humans are with the Unicorn"
        yield f"Chaos Magic {when}: {card.name} ({card.text})."
