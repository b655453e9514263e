"""The cards as they lie on the table. Each is just its name."""

from enum import StrEnum, auto

from turnfold import Card

HAND_SIZE = 3


class Critter(Card, StrEnum):
    ARMOURDILLO = auto()
    BARBEARIAN = auto()
    BARDGER = auto()
    CHIPMONK = auto()
    PANDADIN = auto()
    SORCERHARE = auto()


class Dragon(Card, str):
    __slots__ = ()


class Cave(Card, str):
    __slots__ = ()


PARTNERS = {Critter.BARBEARIAN: Critter.PANDADIN, Critter.PANDADIN: Critter.BARBEARIAN}
