"""How to play, in our own words, with the cards of the match."""

from collections.abc import Iterable

from turnfold.games.crispy_critters.cards import HAND_SIZE, Critter
from turnfold.games.crispy_critters.cardset import Cards, CaveEntry, DragonEntry

_ACTIONS = {
    Critter.ARMOURDILLO: "turn up as many as three cards from the Deck, one at a time. Stop, and "
    "they join your Party. Meet a Dragon, and it eats them and then attacks.",
    Critter.BARBEARIAN: "you may play Pandadins from your hand along with it.",
    Critter.BARDGER: "name a type. Each opponent who holds it hands one to your Party, unless it "
    "is their last card.",
    Critter.CHIPMONK: "a random card from one opponent's hand joins your Party. It cannot be "
    "their last card.",
    Critter.PANDADIN: "you may play Barbearians from your hand along with it.",
    Critter.SORCERHARE: "a Critter that you pick from an opponent's Party joins yours.",
}


def how_to_play(cards: Cards) -> dict[str, list[str]]:
    dragons = [entry for entry in cards.dragons if entry.count]
    return {
        "Goal": [
            "End with the most Treasure. You get it by gathering Critters in your Party, and "
            "scoring them before a Dragon eats them.",
            "Your Party is a queue of stacks, one for each type of Critter, with its front at your "
            "Cave. A new type joins at the back.",
        ],
        "Setup": [
            f"You start with one Critter in your Party, {HAND_SIZE} in your hand, and a face-down "
            "Cave."
        ],
        "A turn": [
            "1. Play one or more Critters of one type into your Party, and do its Action once.",
            "2. If your Party now has three types or more, its front stack becomes Treasure, a "
            "point a card.",
            f"3. Draw back up to {HAND_SIZE} cards.",
        ],
        "The Critters and their Actions": [
            f"{entry.name.title()} ({entry.count} in the game): {_ACTIONS[entry.name]}"
            for entry in cards.critters
            if entry.count
        ],
        "Dragons": [
            f"The Deck holds {sum(entry.count for entry in dragons)} of them, and each attacks as "
            "soon as it turns up. It shows a row of types, and eats the first that is in any "
            "Party, from every Party. Hands and Treasure are safe.",
            *_rows(dragons),
        ],
        "The end": [
            "The game ends with the Deck's last card. Hands join their Parties, and whoever took "
            "that card turns over their Cave. The Greedy Dragon on it eats the first three types "
            "of its row that it finds, and all survivors become Treasure.",
            "Of the players who tie, the last in turn order wins (our ruling).",
        ],
        "The Caves": ["Each player has one of these, and nobody may look.", *_rows(cards.caves)],
        "What is ours": [
            "The game belongs to its publisher, and this version is unofficial. This wording is "
            'ours, and so are the rows marked "ours" and the rulings where the rulebook is silent.'
        ],
    }


def _rows(entries: Iterable[DragonEntry | CaveEntry]) -> list[str]:
    return [
        f"{entry.name}{' (ours)' * entry.ours}: {', '.join(it.title() for it in entry.row)}."
        for entry in entries
    ]
