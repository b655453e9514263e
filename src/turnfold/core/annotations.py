"""Reading signatures, annotations and modules, so that only what is needed is evaluated.

From Python 3.14 an annotation is evaluated when it is read, and may name something that is
imported only for a type checker. From 3.15 a module may hold imports that have not run yet.
"""

import inspect
import sys
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    def signature_of(function: Callable[..., Any]) -> inspect.Signature:
        return inspect.signature(function, annotation_format=Format.STRING)

    def own_annotations(cls: Callable[..., Any]) -> Mapping[str, Any]:
        return get_annotations(cls, format=Format.FORWARDREF)

else:

    def signature_of(function: Callable[..., Any]) -> inspect.Signature:
        return inspect.signature(function)

    def own_annotations(cls: Callable[..., Any]) -> Mapping[str, Any]:
        return inspect.get_annotations(cls)


def evaluate(annotation: object, owner: type) -> Any:
    """One annotation from a class's body, with the names in it looked up."""
    if type(annotation) is type:
        return annotation
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    parameters = {each.__name__: each for each in vars(owner).get("__type_params__", ())}
    holder = type("Holder", (), {"__annotations__": {"it": annotation}})
    # The module's names come before the class's, where a field may have the name of its type.
    names = {**vars(owner), **module, **parameters}
    return typing.get_type_hints(holder, names, {}, include_extras=True)["it"]


def type_arguments(cls: type, ancestor: type) -> dict[Any, Any]:
    """What each type variable of a generic ancestor stands for in this class, where it says."""
    for base in vars(cls).get("__orig_bases__", cls.__bases__):
        origin = typing.get_origin(base) or base
        if isinstance(origin, type) and ancestor in origin.__mro__:
            parameters = vars(origin).get("__parameters__", ())
            given = dict(zip(parameters, typing.get_args(base), strict=False))
            found = given
            if origin is not ancestor:
                inherited = type_arguments(origin, ancestor)
                found = {key: substitute(hint, given) for key, hint in inherited.items()}
            is_open = all(isinstance(hint, typing.TypeVar) for hint in found.values())
            if found and (not is_open or vars(cls).get("__parameters__")):
                return found
    return {}


def substitute(hint: Any, arguments: Mapping[Any, Any]) -> Any:
    """The hint, with these in place of its type variables."""
    if isinstance(hint, typing.TypeVar):
        return arguments.get(hint, hint)
    free: Any = getattr(hint, "__parameters__", None)
    if arguments and free and typing.get_origin(hint):
        return hint[tuple(arguments.get(each, each) for each in free)]
    return hint


def values_in(module: types.ModuleType) -> Iterator[Any]:
    """What a module names. Lazy imports are run, and one that is not installed is left out."""
    for name, value in list(vars(module).items()):
        if type(value) is not getattr(types, "LazyImportType", None):
            yield value
            continue
        with suppress(ImportError):
            yield getattr(module, name)
