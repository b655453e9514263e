"""A game's JSON Schema, from the same shapes that the decoders are made of.

Actions and options are described as they are given: defaults may be left out, and nothing is
hidden. The rest is described as it is received: every field is there, and may hold markers. A form
has every field too, but what it holds is to be given back.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias

from turnfold.catalog import find_game
from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
    plain_value,
)
from turnfold.core.codec.traversal import data_kinds, parts, walk
from turnfold.core.flow.records import Task
from turnfold.core.game import Game
from turnfold.core.options import custom_option, options_data
from turnfold.core.records import Action, Event, Tagged
from turnfold.core.spec import spec_of
from turnfold.schemas.flow_tasks import unused_tasks
from turnfold.schemas.notes import class_note, field_notes

Schema: TypeAlias = dict[str, Any]

_ROOTS = ("Action", "Event", "Options", "View", "Step")
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


def json_schema(game: object) -> Schema:
    """Return a JSON Schema (draft 2020-12) of a game's data, from its classes and docstrings.

    Its `$defs` hold `Action`, `Form`, `Event`, `Options`, `View`, `Step` and the types that they
    use. A field of an action that has a default may be left out. A blank in a `Form` may be of any
    kind that suits the field's type. The whole state fits `View` too. `Hidden` is allowed only
    where a view or an event can hold a secret.

    A flow game also has `Task`, the union of its tasks, and `Paused`, the event that changes the
    agenda. `Together` and `FinishMatch` are members of `Task` if the game's source names `together`
    and `FINISH`. A task with the same name as a class gets the suffix `Task`.
    """
    rules = find_game(game)
    roots = [*_ROOTS, "Form"] if spec_of(type(rules)).has_forms else _ROOTS
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{rules.name}, version {rules.version}",
        "anyOf": [_ref(name) for name in roots],
        "$defs": _Definitions(rules).by_name,
    }


class _Definitions:
    def __init__(self, game: Game[Any]) -> None:
        self._spec = spec = spec_of(type(game))
        self._names: dict[Hashable, str] = {}
        classes = {cls for shape in spec.shapes if (cls := _class_of(shape))}
        tasks = {cls for cls in classes if issubclass(cls, Task)}
        self._unused = unused_tasks([*spec.classes, *tasks]) if tasks else set()
        others = classes - tasks - {spec.state.cls, spec.options.cls}
        self._class_names = {cls.__name__ for cls in others}
        # The fixed names are taken first, so that no class of the game's can have one.
        self.by_name: dict[str, Schema] = {name: {} for name in (*_ROOTS, "Hidden", "Seat")}
        if spec.has_forms:
            self.by_name["Form"] = {}
        self.by_name.update(
            Action=_about("What a seat may ask for.", self._tagged(spec.actions, True)),
            Event=_about("What happened.", self._tagged(spec.events, False)),
            Options=_about("The options of a match.", self._options(game)),
            View=_about("The table, as one viewer sees it.", self._record(spec.state, False)),
            Step=_about("One accepted action and its events, as one viewer saw them.", _step()),
            Hidden=_about("Stands where the viewer has not seen the value.", _marker()),
            Seat={"type": "integer", "minimum": 0, "maximum": max(game.players) - 1},
        )
        forms = self._forms()
        if not self.by_name.get("Form"):  # A game with no forms may have a class of that name.
            self.by_name["Form"] = _about("An action with blanks for its player to fill in.", forms)

    def _forms(self) -> Schema:
        """They are named last, so that opening a field renames no other type."""
        sides = []
        for action in self._spec.actions:
            blanks = {it.name: self._blanks(it.shape) for it in action.fields if it.is_open}
            if opened := [name for name in blanks if blanks[name]]:
                fields = self._record(action, True)["properties"]
                for name in opened:
                    # A form has at least one blank, so a lone open field never holds a value.
                    value = dict(fields[name])
                    note = value.pop("description", None)
                    fields[name] = _about(note, _any_of([value] * (len(opened) > 1) + blanks[name]))
                name = self._free_name(f"{action.cls.__name__}Form", action.cls)
                self.by_name[name] = _about(class_note(action.cls), _object(fields, ()))
                sides.append(_ref(name))
        return {"oneOf": sides} if sides else {"enum": []}

    def _blanks(self, shape: Shape) -> list[Schema]:
        """Those that can stand for a value of this shape."""
        bounds = {"least": {"type": "integer"}, "most": {"type": "integer"}}
        match shape:
            case OneOf(members):
                return [blank for member in members for blank in self._blanks(member)]
            case Many() | Row() if inner := parts(shape):
                items = {"type": "array", "items": self._of(OneOf(inner), True)}
                return [_blank("some_of", items=items, **bounds), _blank("order_of", items=items)]
            case Scalar() | Choice():
                kinds = data_kinds(shape)
                suited = [tag for tag, kind in (("between", int), ("text", str)) if kind in kinds]
                return [_blank(tag, **bounds) for tag in suited]
        return []

    def _of(self, shape: Shape, given: bool) -> Schema:
        match shape:
            case Scalar(is_seat=True):
                return _ref("Seat")
            case Scalar():
                return {"type": _TYPES[data_kinds(shape).pop()]}
            case Choice(cls, values):
                listed: Schema = {"enum": [plain_value(value) for value in values]}
                if shape.is_flag:
                    listed = {"type": "integer", "minimum": 0}
                return self._named(cls, shape, given, lambda: listed) if cls else listed
            case Many(_, item):
                return {"type": "array", "items": self._of(item, given)}
            case Row(items):
                row = {"prefixItems": [self._of(item, given) for item in items]} if items else {}
                return {"type": "array", **row, "minItems": len(items), "maxItems": len(items)}
            case Keyed(key, value):
                keys, each = self._keys(key), self._of(value, given)
                return {"type": "object", "propertyNames": keys, "additionalProperties": each}
            case MaybeHidden(inner):
                plain = self._of(inner, given)
                return plain if given else _any_of([plain, _ref("Hidden")])
            case OneOf(members):
                return _any_of([self._of(member, given) for member in members])
            case TaggedUnion():
                return self._tagged_union(shape, given)
        return self._named(shape.cls, shape, given, lambda: self._record(shape, given))

    def _tagged_union(self, union: TaggedUnion, given: bool) -> Schema:
        members = self._spec.unions.members(union)
        if union.base in (Action, Event):
            own = self._spec.actions if union.base is Action else self._spec.events
            return self._tagged(own, given)
        if self._is_alone(union.base):
            return self._of(members[0], given)
        return self._named(union.base, union, given, lambda: self._tagged(members, given))

    def _is_alone(self, base: type[Tagged]) -> bool:
        return [each.cls for each in self._spec.unions.members(TaggedUnion(base))] == [base]

    def _tagged(self, records: Iterable[Record], given: bool) -> Schema:
        sides = [self._of(record, given) for record in records if record.cls not in self._unused]
        return {"oneOf": sides} if sides else {"enum": []}

    def _record(self, record: Record, given: bool) -> Schema:
        fields: Schema = {"type": {"const": record.tag}} if record.tag else {}
        notes = field_notes(record.cls)
        for field in record.fields:
            fields[field.name] = _about(notes.get(field.name), self._of(field.shape, given))
        optional = [field.name for field in record.fields if given and not field.required]
        return _object(fields, optional)

    def _keys(self, key: Shape) -> Schema:
        if data_kinds(key) == {str}:
            return self._of(key, True)
        if isinstance(key, Choice) and not key.is_flag:
            return {"enum": [str(plain_value(value)) for value in key.values]}
        return {"type": "string", "pattern": "^-?[0-9]+$"}

    def _options(self, game: Game[Any]) -> Schema:
        defaults, fields = options_data(game), {}
        notes = field_notes(self._spec.options.cls)
        for field in self._spec.options.fields:
            schema = self._of(field.shape, True)
            if custom := custom_option(field.shape):
                names = custom.shipped_names()
                schema = _any_of([{"enum": names}, schema]) if names else schema
            fields[field.name] = _about(notes.get(field.name), schema) | {
                "default": defaults[field.name]
            }
        return _object(fields, optional=fields)

    def _named(self, cls: type, shape: Shape, given: bool, build: Callable[[], Schema]) -> Schema:
        """A reference to a class's definition. It has two if it differs as given and received."""
        within = walk(shape, self._spec.unions.members)
        differs = given and any(map(_differs_as_given, within))
        key = cls, type(shape), differs
        if key not in self._names:
            counterpart = self._names.get((cls, type(shape), not differs))
            suffix = "Input" if given else "Output"
            wanted = f"{counterpart}{suffix}" if counterpart else self._name_of(cls)
            is_base = isinstance(shape, Record) and TaggedUnion(cls) in self._spec.shapes
            if is_base and not counterpart and not self._is_alone(cls):
                wanted = f"Plain{wanted}"  # The name alone is that of its union.
            name = self._names[key] = self._free_name(wanted, cls)
            self.by_name[name] = {}  # Before it is built, since a record may hold its own kind.
            self.by_name[name] = _about(class_note(cls), build())
        return _ref(self._names[key])

    def _name_of(self, cls: type) -> str:
        """A task is named after its tag, and gives way to a class, wherever that comes up."""
        if cls is Task or not issubclass(cls, Task):
            return cls.__name__
        name = re.sub(r"\W", "", cls.__name__)
        is_taken = name in self._class_names or name in self.by_name
        return f"{name}Task" if is_taken else name if name.isidentifier() else f"Task{name}"

    def _free_name(self, wanted: str, cls: type) -> str:
        name = wanted[0].upper() + wanted[1:]  # TypeScript's own words are in lower case.
        if name in self.by_name:
            name = cls.__module__.rpartition(".")[2].title().replace("_", "") + name
        numbered = (f"{name}{number}" for number in range(2, len(self.by_name) + 3))
        return next(each for each in (name, *numbered) if each not in self.by_name)


def _class_of(shape: Shape) -> type | None:
    if isinstance(shape, TaggedUnion):
        return shape.base
    return shape.cls if isinstance(shape, (Record, Choice)) else None


def _differs_as_given(shape: Shape) -> bool:
    has_default = isinstance(shape, Record) and not all(field.required for field in shape.fields)
    return has_default or isinstance(shape, MaybeHidden)


def _step() -> Schema:
    texts = {"type": "array", "items": {"type": "string"}}
    fields = {
        "index": {"type": "integer", "minimum": 0},
        "seat": _any_of([_ref("Seat"), {"type": "null"}]),
        "action": _any_of([_ref("Action"), {"type": "null"}]),
        "events": {"type": "array", "items": _ref("Event")},
        "version": {"type": "integer", "minimum": 1},
        "stacked": texts,
        "narration": _about("Sentences that tell it. The server adds them.", texts),
        "views": _about(
            "The view after each event. The server adds them if asked.",
            {"type": "array", "items": _ref("View")},
        ),
        "drawing": _about(
            "The table after it as text, if the game draws one. The server adds it if asked.",
            _any_of([texts, {"type": "null"}]),
        ),
    }
    return _object(fields, optional=("version", "stacked", "narration", "views", "drawing"))


def _blank(tag: str, **fields: Schema) -> Schema:
    return _object({"type": {"const": tag}, **fields}, ())


def _marker() -> Schema:
    return _object({"type": {"const": "hidden"}, "back": {"type": "string"}}, optional=("back",))


def _object(fields: Schema, optional: Iterable[str]) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": [name for name in fields if name not in optional],
        "additionalProperties": False,
    }


def _any_of(sides: list[Schema]) -> Schema:
    flat = [each for side in sides for each in side.get("anyOf", [side])]
    distinct = [side for at, side in enumerate(flat) if side not in flat[:at]]
    return {"anyOf": distinct} if len(distinct) > 1 else distinct[0]


def _about(description: str | None, schema: Schema) -> Schema:
    return {"description": description, **schema} if description else schema


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
