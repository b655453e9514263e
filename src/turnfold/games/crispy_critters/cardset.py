"""The cards as a file lists them, which an owner of the box may replace."""

from functools import cached_property

from attrs import frozen

from turnfold import CardSet, SetupError
from turnfold.games.crispy_critters.cards import HAND_SIZE, Cave, Critter, Dragon

MOST_COPIES = 200
"""Of each Critter, and of all Dragons together. So the deal stays small enough to be saved."""


@frozen
class CritterEntry:
    name: Critter
    count: int


@frozen
class DragonEntry:
    name: Dragon
    row: tuple[Critter, ...]
    count: int = 1
    ours: bool = False


@frozen
class CaveEntry:
    name: Cave
    row: tuple[Critter, ...]
    ours: bool = False


@frozen
class Cards(CardSet):
    critters: tuple[CritterEntry, ...]
    dragons: tuple[DragonEntry, ...]
    caves: tuple[CaveEntry, ...]

    @cached_property
    def deck(self) -> tuple[Critter | Dragon, ...]:
        return tuple(entry.name for entry in self._counted for _ in range(entry.count))

    @cached_property
    def rows(self) -> dict[Dragon | Cave, tuple[Critter, ...]]:
        """The Critters shown on each Dragon and on the back of each Cave, leftmost first."""
        return {entry.name: entry.row for entry in self._with_rows}

    def check(self) -> None:
        names = [entry.name for entry in self._counted] + [cave.name for cave in self.caves]
        seen: set[str] = set()
        for name in names:
            if name in seen:
                raise SetupError(f"two entries are named {str(name)!r}")
            seen.add(name)
        for counted in self._counted:
            if not 0 <= counted.count <= MOST_COPIES:
                raise SetupError(f"the count of {str(counted.name)!r} must be 0 to {MOST_COPIES}")
        if (dragons := sum(entry.count for entry in self.dragons)) > MOST_COPIES:
            raise SetupError(f"the Deck may hold {MOST_COPIES} Dragons at most, not {dragons}")
        for entry in self._with_rows:
            if not entry.name.strip() or len(entry.name) > 60 or entry.name in map(str, Critter):
                raise SetupError(f"{entry.name[:70]!r} needs a name of its own, of 1 to 60 letters")
            if not entry.row or len(set(entry.row)) < len(entry.row):
                raise SetupError(f"the row of {entry.name!r} must show Critters, each at most once")
        self.check_enough_for(2)

    def check_enough_for(self, players: int) -> None:
        critters, dealt = sum(entry.count for entry in self.critters), players * (HAND_SIZE + 1)
        if critters <= dealt:
            raise SetupError(f"{players} players need more than {dealt} Critters, not {critters}")
        if len(self.caves) < players:
            raise SetupError(f"{players} players need {players} Caves, not {len(self.caves)}")

    @property
    def _counted(self) -> tuple[CritterEntry | DragonEntry, ...]:
        return self.critters + self.dragons

    @property
    def _with_rows(self) -> tuple[DragonEntry | CaveEntry, ...]:
        return self.dragons + self.caves
