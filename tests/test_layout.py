"""What the linters do not check of how the source's modules depend on each other."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"
TREES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in SOURCE.rglob("*.py")
}


def nodes(kind):
    """Wherever they stand: in a function, or under TYPE_CHECKING."""
    for module, tree in TREES.items():
        yield from ((module, node) for node in ast.walk(tree) if isinstance(node, kind))


def test_no_module_imports_itself_by_way_of_others():
    graph = TopologicalSorter()
    for module, node in nodes(ast.ImportFrom):
        assert node.level == 0
        for name in (f"{node.module}.{alias.name}" for alias in node.names):
            graph.add(module, name if name in TREES else node.module)
    for module, node in nodes(ast.Import):
        graph.add(module, *(alias.name for alias in node.names))
    assert set(graph.static_order()) >= {"turnfold.core.match", "turnfold.stores.store"}


def test_no_module_imports_a_private_name():
    imported = [
        (module, each.name) for module, node in nodes(ast.ImportFrom) for each in node.names
    ]
    assert [(module, name) for module, name in imported if name.startswith("_")] == []


def test_nothing_subclasses_a_match():
    bases = [ast.unparse(base) for _, node in nodes(ast.ClassDef) for base in node.bases]
    assert "Generic[S]" in bases and not [base for base in bases if base.split("[")[0] == "Match"]


def test_no_cached_property_takes_a_lock():
    """In Python 3.11 it does, except in a class with slots, where attrs replaces it."""
    owners = [
        (module, [*map(ast.unparse, cls.decorator_list)])
        for module, cls in nodes(ast.ClassDef)
        if "@cached_property" in ast.unparse(cls)
    ]
    assert owners and [owner for owner in owners if owner[1] != ["frozen"]] == []
