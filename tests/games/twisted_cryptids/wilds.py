"""Tables laid out by hand. A crowd is a string: K for a Hiker, N a Hunter and R a Researcher."""

from copy import deepcopy

import turnfold
from turnfold import Hand, Pile
from turnfold.games.twisted_cryptids import TwistedCryptids
from turnfold.games.twisted_cryptids.actions import Pass, Play
from turnfold.games.twisted_cryptids.cards import ActionCard, Effect, Flavor, Kind, Sighting
from turnfold.games.twisted_cryptids.rules.day import turn
from turnfold.games.twisted_cryptids.table import Phase
from turnfold.testing import given

GAME = "twisted-cryptids"
NAMES = ["Ann", "Bo", "Cy", "Di"]
CRYPTIDS = ["bigfoot", "jackalope", "mothman", "loveland-frog"]
CARDS = TwistedCryptids.options.cards
CARD = {card.id: card for card in (*CARDS.action_deck, *CARDS.event_deck, *CARDS.trait_deck)}

CHASM, PARK, RIVER, RIDGE, LAKE, SWAMP = range(6)
REST = None
HIKER, HUNTER, RESEARCHER = Flavor
LETTERS = dict(zip(Flavor, "KNR", strict=True))


def sighting(hikers=0, hunters=0, researchers=0, kind=Kind.DECOY, effect=None):
    return Sighting("test", "Test", "bigfoot", kind, (hikers, hunters, researchers), effect)


def card(*effects):
    return ActionCard("test", "Test", effects)


def laid(humans, spots, *, cryptids=CRYPTIDS, tops=(), outcomes=None, **fields):
    """The base game in round 1, with seat 0 to take a turn, after which the match stops.

    `humans` maps Sites to crowds, and the other Humans rest. `spots` lists each seat's Sites.
    `tops` gives each seat a Sighting for the top of every Stack.
    """
    players = len(spots)
    options = {"cryptids": cryptids[:players], "unicorn_frenzy": False}
    crowds = [{f: humans.get(site, "").count(LETTERS[f]) for f in Flavor} for site in range(6)]
    tops = [*tops, *[sighting()] * players][:players]
    table = {
        "humans": crowds,
        "resting": {f: 10 - sum(crowd[f] for crowd in crowds) for f in Flavor},
        "spots": [[*own, None, None, None][:3] for own in spots],
        # A Spot that is not listed has left the game.
        "stacks": [
            [Pile([top, sighting(), sighting()] if at < len(own) else []) for at in range(3)]
            for own, top in zip(spots, tops, strict=True)
        ],
        "unstacked": [Hand() for _ in spots],
        "traits": [Hand([CARD["twisted"]]) for _ in spots],
        "hands": [Hand([CARD["local-legend"]]) for _ in spots],
        "round": 1,
        "phase": Phase.DAY,
        "agenda": (turn(0, 1),),
    }
    return given(GAME, players, options=options, outcomes=outcomes).where(**table | fields)


def run(game, *tasks):
    """Pass the turn that is under way, and so set off these parts of the rules."""
    return game.where(agenda=(turn(0, 1), *tasks)).when(0, Pass())


def holding(game, *cards):
    return game.where(hands=[Hand(cards), *game.state.hands[1:]])


def playing(game, keyword, count, flavor="any"):
    return holding(game, card(Effect(keyword, count, flavor))).when(0, Play("test"))


def crowds(game):
    """The Sites that have Humans, with their crowds."""
    found = ["".join(LETTERS[f] * crowd[f] for f in Flavor) for crowd in game.state.humans]
    return {site: crowd for site, crowd in enumerate(found) if crowd}


def offered(game):
    """The Sites that the one seat which is to act may choose among."""
    (seat,) = game.to_act
    return sorted({action.site for action in game.legal(seat) if hasattr(action, "site")})


def happened(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def new(players=3, *, seed=0, outcomes=None, **options):
    options = {"cryptids": CRYPTIDS[:players], **options}
    return turnfold.new(GAME, NAMES[:players], seed=seed, options=options, outcomes=outcomes)


def play_until(match, reached):
    """Make the first legal move until the state is as wanted."""
    while not reached(match.state):
        seat = match.to_act[0]
        match.play(seat, match.legal(seat)[0])
    return match


def prepared(match):
    """Every Trait is kept and every Stack is built."""
    return play_until(match, lambda table: not any(table.unstacked))


def events_of(match, kind):
    return [event for step in match.steps for event in step.events if isinstance(event, kind)]


_STANDARD = turnfold.to_data(CARDS)


def standard_set():
    """The default set as data, for a test to change."""
    return deepcopy(_STANDARD)
