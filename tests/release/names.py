"""The public names as data, and the rule for what may change in them."""

import inspect
import re
import sys
from contextlib import closing
from functools import partial
from importlib import import_module
from importlib.resources import files

import turnfold
from docs._ext.public_names import PRIVATE_MEMBERS, has_public_constructor
from tests.examples.catalog import EVERY_EXAMPLE
from tests.release.releases import differences
from turnfold import analysis, rl
from turnfold.server import create_app
from turnfold.simulation import simulate
from turnfold.testing import check, given

# With None, the names are those in the module's `__all__`.
MODULES = {
    "turnfold": None,
    "turnfold.analysis": None,
    "turnfold.bots": None,
    "turnfold.cli": ["main"],
    "turnfold.decks": None,
    **{game.__module__: [game.__name__] for game in EVERY_EXAMPLE},
    "turnfold.games.crispy_critters": None,
    "turnfold.games.ill_tempered_squirrel": None,
    "turnfold.games.kuhn_poker": [
        *("Bet", "Dealt", "KuhnPoker", "Moved", "Pass", "Rank", "Shown", "Table")
    ],
    "turnfold.games.twisted_cryptids": None,
    "turnfold.rl": None,
    "turnfold.schemas": None,
    "turnfold.server": None,
    "turnfold.simulation": None,
    "turnfold.stores": None,
    "turnfold.testing": None,
    "turnfold.testing.strategies": ["matches"],
    "turnfold.web": None,
}
# Their rules are private, and are called as `Game` declares them.
OPAQUE_GAMES = {"CrispyCritters", "IllTemperedSquirrel", "TwistedCryptids"}
OPAQUE_GAMES |= {game.__name__ for game in EVERY_EXAMPLE}
PROTOCOLS = ["__contains__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__"]
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")

# From Python 3.14 an annotation is evaluated when it is read, and may name what is not imported.
if sys.version_info >= (3, 14):
    from annotationlib import Format

    signature_of = partial(inspect.signature, annotation_format=Format.STRING)
    annotations_of = partial(inspect.get_annotations, format=Format.STRING)
else:
    signature_of, annotations_of = inspect.signature, inspect.get_annotations


def default_text(value):
    constants = ("EVERYONE", "HOST", "NOBODY", "SPECTATOR")
    return next((name for name in constants if getattr(turnfold, name) is value), repr(value))


def parameters(function, skip=0):
    found = {}
    for position, each in enumerate([*signature_of(function).parameters.values()][skip:]):
        found[each.name] = {
            "kind": each.kind.name,
            "position": position if each.kind.name in POSITIONAL else None,
        }
        if each.default is not each.empty:
            found[each.name]["default"] = default_text(each.default)
    return {"parameters": found}


def is_inherited_from_elsewhere(cls, name):
    owner = next((each for each in cls.__mro__ if name in vars(each)), cls)
    return not owner.__module__.startswith("turnfold")


def members(owner, is_recording):
    """Those of a class or an instance. A field and a property are both an attribute."""
    cls = owner if isinstance(owner, type) else type(owner)
    # A base may declare a member and give it no value. A game has a value for each.
    declaring = turnfold.Game if issubclass(cls, turnfold.Game) else cls
    declared = [name for each in declaring.__mro__ for name in annotations_of(each)]
    found = {name: {} for name in PROTOCOLS if hasattr(cls, name)}
    private = {name for each in cls.__mro__ for name in PRIVATE_MEMBERS.get(each.__name__, ())}
    for name in sorted({*dir(owner), *declared}):
        is_ours = name not in private and not is_inherited_from_elsewhere(cls, name)
        if name.startswith("_") or (is_recording and not is_ours):
            continue
        member = inspect.getattr_static(cls, name, None)
        if inspect.isfunction(member):
            found[name] = parameters(member, skip=1)
        elif isinstance(member, (classmethod, staticmethod)) and is_ours:
            found[name] = parameters(getattr(cls, name))
        else:
            found[name] = {"is_attribute": True}
    return found


def bases(cls):
    public = {name: getattr(turnfold, name) for name in turnfold.__all__ if name != "Seat"}
    candidates = {**public, "Exception": Exception, "str": str, "tuple": tuple}
    return {
        name: True for name, base in candidates.items() if base is not cls and base in cls.__mro__
    }


def describe_class(name, cls, is_recording):
    if name == "HttpProtocol":  # Only uvicorn calls it.
        return {}
    found = {"bases": bases(cls), "members": members(cls, is_recording)}
    if getattr(cls, "__parameters__", ()):
        found["is_generic"] = True
    if issubclass(cls, turnfold.TurnfoldError):
        return {**found, "code": cls.code}
    if has_public_constructor(cls) and not issubclass(cls, BaseException):
        found |= parameters(cls)
    if issubclass(cls, turnfold.Game) and hasattr(cls, "name"):
        found["name"] = cls.name
        found["players"] = {str(count): True for count in cls.players}
        found["options"] = members(cls.options, is_recording)
    if name == "Blank":  # It has them only to refuse.
        found["members"] = {k: v for k, v in found["members"].items() if k not in PROTOCOLS}
    if name in OPAQUE_GAMES:
        del found["members"]
        found["bases"].pop("FlowGame", None)
    return found


def describe(name, value, is_recording=False):
    is_class = isinstance(value, type) and value.__module__ != "builtins"
    if is_class and name[0].isupper():
        return describe_class(name, value, is_recording)
    return parameters(value) if name.islower() and callable(value) else {}


def received():
    """What public calls return, under the expression that gives it."""
    match = turnfold.new("kuhn-poker", 2, seed=1)
    changes = []
    match.subscribe(lambda change: changes.append(change), 0)
    step = match.play(0, {"type": "bet"})
    with turnfold.open_store("sqlite:///:memory:") as store:
        id = store.add(match, undo=True)
        (summary,) = store.list()
        store.ask_undo(id, 0)
        room = store.room(id)
    checked = check("kuhn-poker", matches=1, hash_seeds=0)
    simulated = simulate("kuhn-poker", 40, seed=1, max_steps=2, workers=1, failures=None)
    environment = rl.env("kuhn-poker")
    environment.reset(seed=1)
    return {
        "new()": match,
        "new().header": match.header,
        "new().observe()": match.observe(0),
        "new().observe().sample()": match.observe(0).sample(1),
        "new().play()": step,
        "new().position()": match.position(),
        "new().subscribe(): the change": changes[0],
        "analysis.review()[0]": analysis.review(match, 0, budget=20)[0],
        "analysis.win_chances()": analysis.win_chances(match, budget=20),
        "bots.get('ismcts')": turnfold.bots.get("ismcts"),
        "bots.get('random')": turnfold.bots.get("random"),
        "check()": checked,
        "check().audiences[0]": checked.audiences[0],
        "given()": given("kuhn-poker", 2),
        "open_store()": store,
        "open_store().list()[0]": summary,
        "open_store().room().undo_request": room.undo_request,
        "rl.env()": environment,
        "simulate()": simulated,
        "simulate().failures[0]": simulated.failures[0],
        "simulate().length": simulated.length,
        "simulate().seats[0]": simulated.seats[0],
    }


def promised_members(value):
    """Where the reference promises less than the value has."""
    if isinstance(value, turnfold.Position):
        return members(turnfold.Position, is_recording=True)
    if type(value).__name__ in ("Chances", "UndoRequest"):  # They need not stay tuples.
        return value._fields
    return None


def javascript_client():
    """What client.d.ts declares, with each one's members. A value must be in client.js too."""
    static, found = files("turnfold.web") / "static", {}
    script, types = ((static / name).read_text("utf-8") for name in ("client.js", "client.d.ts"))
    values = re.findall(r"^export (?:async )?\w+ (\w+)", script, re.MULTILINE)
    for declaration in re.split(r"^export (?:declare )?", types, flags=re.MULTILINE)[1:]:
        if listed := re.match(r"(?:type )?\{(.*?)\}", declaration, re.DOTALL):
            found |= {name: {} for name in re.findall(r"(\w+)\s*(?:,|$)", listed[1])}
        elif named := re.match(r"(\w+) (\w+)", declaration):
            kind, name = named.groups()
            body = "" if kind == "function" else declaration.partition("\n\n")[0]
            if kind in ("interface", "class"):
                body = declaration.partition("\n}")[0]
            inner = re.findall(r"^  (?:readonly )?(\w+)\??[:(<]", body, re.MULTILINE)
            if kind in ("interface", "type") or name in values:
                found[name] = dict.fromkeys(inner, True)
    return found


def public_names(is_recording=False):
    """A record leaves out what is inherited from other libraries, which may change it."""
    found = {}
    for path, listed in MODULES.items():
        module = import_module(path)
        names = [name for name in listed or module.__all__ if hasattr(module, name)]
        found[path] = {name: describe(name, getattr(module, name), is_recording) for name in names}
    for expression, value in received().items():
        found[expression] = members(value, is_recording)
        if is_recording and expression.startswith("bots."):
            found[expression] = {"choose": found[expression]["choose"]}
        elif is_recording and (names := promised_members(value)):
            found[expression] = {name: found[expression][name] for name in names}
    with closing(create_app("sqlite:///:memory:")) as app:
        found["create_app()"] = {"close": parameters(app.close)}
    found["client.js"] = javascript_client()
    return found


def newly_required(old, new, path=""):
    """The parameters that an old call does not pass, and that have no default."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return []
    if path.endswith("/parameters"):
        return [
            f"{path}/{name} is new, and has no default"
            for name, facts in new.items()
            if name not in old and "default" not in facts and not facts["kind"].startswith("VAR")
        ]
    return [each for key in old for each in newly_required(old[key], new.get(key), f"{path}/{key}")]


def incompatibilities(old, new):
    return differences(old, new) + newly_required(old, new)
