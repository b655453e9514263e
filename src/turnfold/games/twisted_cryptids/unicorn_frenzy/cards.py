"""The six Chaos Magic cards. Their names and effects are the publisher's, and the wording ours."""

from attrs import frozen

from turnfold.games.twisted_cryptids.cards import Face


@frozen
class Chaos(Face):
    text: str


RUN_YOU_FOOLS = Chaos(
    "run-you-fools", "Run, You Fools!", "the rarest Flavor at the Encounter goes to its Rest Area"
)
LOOK_AT_ME = Chaos(
    "look-at-me", "Look at Me...I'm Gorgeous!", "one resting Human per Flavor joins the Unicorn"
)
EVERYONE_LOVES_ME = Chaos(
    "everyone-loves-me", "Everyone Loves Me", "+2 Myth if you hide at the Encounter"
)
SECRET_SECRETS = Chaos(
    "secret-secrets", "Secret Secrets Are No Fun", "+2 Myth unless you hide at the Encounter"
)
I_OWN_51_PERCENT = Chaos(
    "i-own-51-percent",
    "I Own 51% of This Site",
    "Spots that are with the Unicorn return to their Stacks",
)
DONT_GET_IT_TWISTED = Chaos(
    "dont-get-it-twisted", "Don't Get It Twisted", "-3 Myth if you hide at the Encounter"
)

CHAOS_DECK = (
    RUN_YOU_FOOLS,
    LOOK_AT_ME,
    EVERYONE_LOVES_ME,
    SECRET_SECRETS,
    I_OWN_51_PERCENT,
    DONT_GET_IT_TWISTED,
)
