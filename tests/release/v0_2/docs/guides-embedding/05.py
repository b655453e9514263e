import cattrs
from attrs import frozen


@frozen
class Hint:
    author: str
    action: turnfold.Action


converter = cattrs.Converter()
turnfold.configure_converter(converter, "kuhn-poker")
hint = Hint("Cy", turnfold.from_data("kuhn-poker", turnfold.Action, {"type": "bet"}))
assert converter.unstructure(hint) == {"author": "Cy", "action": {"type": "bet"}}
assert converter.structure(converter.unstructure(hint), Hint) == hint
