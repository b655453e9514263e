"""The directives that write parts of the reference from the code."""

import argparse
import inspect
import re
from importlib import import_module
from textwrap import indent

import public_names
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from turnfold.cli.arguments import game_named
from turnfold.server.openapi import describe

CODE = re.compile(r"(?<!`)`([^`]+)`(?!`)")


def as_rst(docstring):
    """A docstring marks code as Markdown does, and its asterisks and bars are only text."""
    parts = CODE.split(docstring)
    parts[::2] = [re.sub(r"([*|]|_\b)", r"\\\1", prose) for prose in parts[::2]]
    parts[1::2] = [rf"\ ``{code}``\ " for code in parts[1::2]]
    # An escaped space joins the code to a letter beside it. Beside white space, it is not needed.
    return re.sub(r"(?<!\S)\\ (?=``)|(?<=``)\\ (?!\S)", "", "".join(parts))


def convert_docstring(app, what, name, value, options, lines):
    lines[:] = as_rst("\n".join(lines)).split("\n")


def paragraph(text):
    """Plain text, with code between backticks."""
    parts = enumerate(CODE.split(text))
    children = [nodes.literal(text=part) if at % 2 else nodes.Text(part) for at, part in parts]
    return nodes.paragraph("", "", *children)


def table(headings, rows):
    """Leaves out a column that is empty in every row."""
    columns = [at for at in range(len(headings)) if any(row[at] for row in rows)]

    def row_of(cells):
        return nodes.row("", *(nodes.entry("", paragraph(cells[at])) for at in columns))

    group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in columns), cols=len(columns))
    group += [nodes.thead("", row_of(headings)), nodes.tbody("", *map(row_of, rows))]
    return nodes.table("", group, align="left", classes=["colwidths-auto"])


class Api(SphinxDirective):
    """`{turnfold-api} MODULE`: autodoc for the names in the body, or else for all of `__all__`."""

    required_arguments = 1
    has_content = True

    def run(self):
        module = import_module(self.arguments[0])
        blocks = [f".. py:currentmodule:: {module.__name__}"]
        for name in " ".join(self.content).split() or module.__all__:
            blocks += self.entry(name, getattr(module, name))
        return self.parse_text_to_nodes("\n".join(["````{eval-rst}", "\n\n".join(blocks), "````"]))

    def entry(self, name, value):
        if public_names.is_constant(value):
            docstring = public_names.constant_docstring(name, value)
            return [f".. py:data:: {name}", indent(as_rst(docstring), "   ")]
        if inspect.isfunction(value):
            return [f".. autofunction:: {name}"]
        if value.__name__ != name:  # A class that is exported as a function.
            heading = f".. autofunction:: {name}"
        elif public_names.has_public_constructor(value):
            heading = f".. autoclass:: {name}"
        else:
            heading = f".. autoclass:: {name}()"
        blocks = []
        for member, docstring in public_names.members_of(value).items():
            found = inspect.getattr_static(value, member, None)
            if member == "code" and issubclass(value, Exception):
                blocks += [f".. py:attribute:: {name}.code\n   :value: {found!r}"]
            elif not docstring:  # The docstring of its class describes it.
                continue
            elif inspect.isfunction(found) or isinstance(found, (classmethod, staticmethod)):
                blocks += [f".. automethod:: {self.arguments[0]}::{name}.{member}"]
            else:
                blocks += [f".. py:attribute:: {name}.{member}", indent(as_rst(docstring), "   ")]
        return [heading, *(indent(block, "   ") for block in blocks)]


class Command(SphinxDirective):
    """`{turnfold-command} NAME`: the command's usage and flags, as `--help` gives them."""

    required_arguments = 1

    def run(self):
        (name,) = self.arguments
        parser = argparse.ArgumentParser(prog=f"turnfold {name}", add_help=False)
        import_module(f"turnfold.cli.{name}").configure(parser)
        formatter = argparse.HelpFormatter(parser.prog, width=88)
        formatter.add_usage(None, parser._actions, parser._mutually_exclusive_groups, prefix="")
        usage = re.sub(r"\x1b\[[\d;]*m", "", formatter.format_help().strip())  # Colour codes.
        rows = [
            (
                f"`{self.spelling(action)}`",
                (action.help or "") % {**vars(action), "prog": parser.prog},
            )
            for action in parser._actions
            if action.help != argparse.SUPPRESS
        ]
        about = "\n\n".join(filter(None, [parser.description, parser.epilog]))
        return [
            nodes.literal_block(usage, usage, language="text"),
            *([table(["argument", "meaning"], rows)] if rows else []),
            *(paragraph(text) for text in about.split("\n\n") if text),
        ]

    def spelling(self, action):
        choices = action.choices and "{" + ",".join(map(str, action.choices)) + "}"
        value = "" if action.nargs == 0 else action.metavar or choices or action.dest.upper()
        value = " ".join(value) if isinstance(value, tuple) else value
        return f"{', '.join(action.option_strings)} {value}".strip()


class Rules(SphinxDirective):
    """`{turnfold-rules} GAME`: the game's `how_to_play()`, with its default options."""

    required_arguments = 1

    def run(self):
        found = []
        for heading, paragraphs in game_named(self.arguments[0]).how_to_play().items():
            found += [nodes.rubric(text=heading), *(nodes.paragraph(text=it) for it in paragraphs)]
        return found


class Routes(SphinxDirective):
    """`{turnfold-routes}`: the routes and the named schemas of the OpenAPI document."""

    def run(self):
        document = describe("")
        found = []
        for path, operations in sorted(document["paths"].items()):
            for method, operation in operations.items():
                if method != "parameters":
                    found += self.route(f"{method.upper()} {path}", operation)
        for name, schema in document["components"]["schemas"].items():
            found += self.schema(name, schema)
        return found

    def route(self, title, operation):
        yield nodes.rubric("", "", nodes.literal(text=title))
        yield paragraph(f"{operation['summary']} {operation.get('description', '')}")
        status, response = next(iter(operation["responses"].items()))
        body = operation.get("requestBody")
        takes = f"Request body: {content_type(body)}. " if body else ""
        yield paragraph(f"{takes}Response: {status}, {content_type(response)}.")
        rows = [
            (f"`{it['name']}`", type_of(it["schema"]), meaning_of(it) or meaning_of(it["schema"]))
            for it in operation.get("parameters", ())
        ]
        if rows:
            yield table(["query parameter", "type", "meaning"], rows)

    def schema(self, name, schema):
        yield nodes.rubric("", "", nodes.Text("Schema "), nodes.literal(text=name))
        if meaning := meaning_of(schema):
            yield paragraph(meaning)
        rows = [
            (
                f"`{field}`" + ("" if field in schema.get("required", ()) else " (optional)"),
                type_of(inner),
                meaning_of(inner),
            )
            for field, inner in schema.get("properties", {}).items()
        ]
        yield table(["field", "type", "meaning"], rows) if rows else paragraph(type_of(schema))


def content_type(body):
    kinds = body["content"].items()
    return " or ".join(type_of(it["schema"]) if it else f"`{kind}`" for kind, it in kinds)


def type_of(schema):
    return f"`{typescript(schema)}`"


def typescript(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if sides := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(typescript, sides))
    if "enum" in schema or "const" in schema:
        return " | ".join(map(repr, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        item = typescript(schema["items"])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if fields := schema.get("properties"):
        required = schema.get("required", ())
        listed = (f"{k}{'' if k in required else '?'}: {typescript(v)}" for k, v in fields.items())
        return "{" + ", ".join(listed) + "}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"Record<string, {typescript(values)}>"
    return schema.get("format") or schema.get("type", "any")


def meaning_of(schema):
    """Its description, followed by those of the unnamed schemas inside it."""
    inner = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
    inner += [
        it for key in ("items", "additionalProperties") if type(it := schema.get(key)) is dict
    ]
    words = [schema.get("description")]
    for each in inner:
        words.append(meaning_of(each))
        for name, field in each.get("properties", {}).items():
            words.append((meaning := meaning_of(field)) and f"`{name}`: {meaning}")
    return " ".join(filter(None, words))


def setup(app):
    app.add_directive("turnfold-api", Api)
    app.add_directive("turnfold-command", Command)
    app.add_directive("turnfold-routes", Routes)
    app.add_directive("turnfold-rules", Rules)
    app.connect("autodoc-process-docstring", convert_docstring)
    return {"parallel_read_safe": True}
