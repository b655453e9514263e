"""Which subclasses of a `Tagged` base belong to a game. Tags belong to a game, not to Python.

The nearer to the game a class is named, the better its claim to its tag:

- Its own are named in the modules of the game, its parts, its state or the base. A fault in one
  keeps the game from loading.
- Those that are named in what these modules import are members too, if they are sound.
- Any other sound class is in no schema. It is looked for only when data holds a tag that no member
  has, as that of an expansion which registers itself may.
"""

import inspect
import sys
from collections.abc import Iterable
from itertools import chain, count
from math import inf
from types import FunctionType, ModuleType
from typing import Any

from turnfold.core.annotations import own_annotations
from turnfold.core.codec.checks import check_records, check_stored, check_tags
from turnfold.core.codec.shapes import Many, Record, TaggedUnion, record_of
from turnfold.core.codec.traversal import walk_all
from turnfold.core.errors import SetupError
from turnfold.core.memo import LazyDict, lazy_property
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Action, Event

_OWN = 1
"""The greatest distance of a class that is the game's own. Each import adds one."""


class TaggedUnions:
    def __init__(
        self,
        origins: Iterable[type | ModuleType],
        stored: Iterable[Record] = (),
        state: Record | None = None,
    ) -> None:
        """`origins` are a game's classes and modules. `stored` are its parts and its options."""
        self._origins, self._stored = tuple(origins), tuple(stored)
        self._roots = (*self._stored, state) if state else self._stored
        self._parts = [it for it in self._stored if issubclass(it.cls, (Action, Event))]
        self._ranked = LazyDict(self._rank)
        self._members = LazyDict(self._choose_members)

    def own(self, union: TaggedUnion) -> tuple[Record, ...]:
        """The members that must be sound. Two may have one tag, which is a fault."""
        if self._is_of_parts(union):
            return tuple(part for part in self._parts if issubclass(part.cls, union.base))
        base, ranked = union.base, self._ranked[union]
        if not any(distance < inf for cls, distance in ranked.items() if cls is not base):
            fields = (
                hint for hint in own_annotations(base).values() if "ClassVar" not in str(hint)
            )
            is_concrete = base in ranked or (not ranked and any(fields))
            return (record_of(base),) if is_concrete else ()
        nearest = {cls.tag: distance for cls, distance in reversed(ranked.items())}
        own = [cls for cls, distance in ranked.items() if distance == nearest[cls.tag] <= _OWN]
        return tuple(map(record_of, own))

    def members(self, union: TaggedUnion) -> tuple[Record, ...]:
        """All that the game is known to use, by tag."""
        return self._members[union]

    def non_member(self, union: TaggedUnion, tag: str) -> Record | None:
        """The class with a tag that no member has. If it is unsound, this raises the reason."""
        if not any(cls.tag == tag for cls in union.classes):
            return None
        furthest = _OWN if self._is_of_parts(union) else inf
        ranked = self._rank(union).items()
        found = [record_of(cls) for cls, far in ranked if cls.tag == tag and far <= furthest]
        faults = [self._fault(record, union) for record in found]
        if faults and all(faults):
            raise SetupError(faults[0])
        return found[faults.index(None)] if found else None

    def _is_of_parts(self, union: TaggedUnion) -> bool:
        """A game lists its actions and its events, so those are not searched for."""
        return bool(self._parts) and union.base in (Action, Event)

    def _choose_members(self, union: TaggedUnion) -> tuple[Record, ...]:
        by_tag = {str(record.tag): record for record in self.own(union)}
        if not self._is_of_parts(union):
            for cls, distance in self._ranked[union].items():
                is_free = distance < inf and cls.tag not in by_tag
                if is_free and not self._fault(record_of(cls), union):
                    by_tag[cls.tag] = record_of(cls)
        return tuple(by_tag[tag] for tag in sorted(by_tag))

    def _fault(self, record: Record, union: TaggedUnion) -> str | None:
        try:
            check_tags([record])
            check_records([record], self.own)
            if union in self._immutable_unions:
                check_stored([record], self.own)
        except SetupError as error:
            return str(error)
        return None

    @lazy_property
    def _immutable_unions(self) -> set[TaggedUnion]:
        shapes = walk_all(self._roots, self.own)
        piles = [it.item for it in shapes if isinstance(it, Many) and it.kind in (Pile, Hand)]
        within = walk_all([*self._stored, *piles], self.own)
        return {shape for shape in within if isinstance(shape, TaggedUnion)}

    def _rank(self, union: TaggedUnion) -> dict[Any, float]:
        """Each class with its distance, the nearest first."""
        base = union.base
        # Of a class that has been defined again, as in a notebook, the latest counts.
        classes = [cls for cls in union.classes if not inspect.isabstract(cls)]
        latest = {(cls.__module__, cls.__qualname__, cls.tag): cls for cls in classes}
        near = [base, *(root.cls for root in self._roots)]
        found = _distances([cls for cls in classes if cls is not base], self._origins, near)
        scopes = {_scope(each) for each in (*self._origins, base) if isinstance(each, type)}
        for cls in latest.values():
            is_local = "<locals>" in cls.__qualname__ and _scope(cls) in scopes
            found.setdefault(cls, _OWN if is_local else inf)
        found |= {part.cls: -1 for part in self._parts if part.cls in classes}
        if base in classes:
            found[base] = _OWN + 0.5  # A subclass of the game's own may take over its tag.
        return dict(sorted(found.items(), key=lambda pair: pair[1]))


def _distances(
    classes: list[Any], origins: Iterable[object], near: Iterable[object]
) -> dict[Any, float]:
    """How many imports away each class is named. `origins` are at 0, and `near` at 1."""
    first = [{*map(_module_of, origins)}, {*map(_module_of, near)}]
    packages = {name.partition(".")[0] for name in chain(*first, map(_module_of, classes))}
    found: dict[Any, float] = {}
    seen: set[str] = set()
    imported: set[str] = set()
    for distance in count():
        level = first[distance] if distance < len(first) else imported - seen
        if len(found) == len(classes) or (distance >= len(first) and not level):
            break
        for name in level - seen - {"turnfold"}:  # That one leads to every game that is loaded.
            if name.partition(".")[0] in packages and name in sys.modules:
                values = _named_in(sys.modules[name])
                named = set(map(id, values))
                found = {cls: distance for cls in classes if id(cls) in named} | found
                imported.update(map(_module_of, values))
        seen |= level
    return found


def _named_in(module: ModuleType) -> list[Any]:
    """The values in a module, and the classes within the classes that it defines."""
    values = list(vars(module).values())
    for outer in values:
        if issubclass(type(outer), type) and outer.__module__ == module.__name__:
            inner = (each for each in vars(outer).values() if issubclass(type(each), type))
            values += [it for it in inner if it.__qualname__.startswith(f"{outer.__qualname__}.")]
    return values


def _module_of(value: Any) -> str:
    kind = type(value)  # isinstance would run the code of a proxy.
    if kind is FunctionType:  # attrs rewrites the `__module__` of its own `evolve`.
        return str(getattr(inspect.unwrap(value), "__globals__", {}).get("__name__"))
    if kind is ModuleType:
        return str(value.__name__)
    return str((value if issubclass(kind, type) else kind).__module__)


def _scope(cls: type) -> tuple[str, str]:
    return cls.__module__, cls.__qualname__.rpartition(".")[0]
