"""TypeScript declarations, translated from the JSON Schema so that the two cannot disagree."""

import json
import textwrap

from turnfold.schemas.deriving import Schema, json_schema

_WIDTH = 100


def typescript(game: object) -> str:
    """Return a TypeScript module that exports the types of `json_schema`.

    In a game with no forms, `Form` is `never`.
    """
    schema = json_schema(game)
    declarations = [_declaration(name, each) for name, each in schema["$defs"].items()]
    return "\n\n".join([f"// {schema['title']}. Made by `turnfold schema`.", *declarations]) + "\n"


def _declaration(name: str, schema: Schema) -> str:
    comment = _comment(schema)
    if schema.get("properties"):
        fields = "".join(
            f"{_comment(each)}{key}{'' if key in schema['required'] else '?'}: {_type(each)};\n"
            for key, each in schema["properties"].items()
        )
        return f"{comment}export interface {name} {{\n{textwrap.indent(fields, '  ')}}}"
    line = f"export type {name} = {_type(schema)};"
    if len(line) > _WIDTH:
        line = f"export type {name} =" + "".join(f"\n  | {side}" for side in _sides(schema)) + ";"
    return comment + line


def _comment(schema: Schema) -> str:
    lines = schema.get("description", "").replace("*/", "*\\/").splitlines()
    if len(lines) <= 1:
        return "".join(f"/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def _type(schema: Schema) -> str:
    return " | ".join(_sides(schema)) or "never"


def _sides(schema: Schema) -> list[str]:
    match schema:
        case {"anyOf": sides} | {"oneOf": sides}:
            return list(dict.fromkeys(each for side in sides for each in _sides(side)))
        case {"enum": values}:
            return [json.dumps(value) for value in values]
    return [_single(schema)]


def _single(schema: Schema) -> str:
    match schema:
        case {"$ref": str(path)}:
            return path.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"items": item}:
            return f"({_type(item)})[]" if len(_sides(item)) > 1 else f"{_type(item)}[]"
        case {"type": "array"}:
            return f"[{', '.join(map(_type, schema.get('prefixItems', [])))}]"
        case {"propertyNames": {"type": "string"}, "additionalProperties": item}:
            return f"{{ [key: string]: {_type(item)} }}"
        case {"propertyNames": keys, "additionalProperties": item}:
            return f"{{ [key in {_type(keys)}]?: {_type(item)} }}"
        case {"properties": fields} if fields:
            return f"{{ {'; '.join(f'{key}: {_type(each)}' for key, each in fields.items())} }}"
        case {"type": "object"}:
            return "{ [key: string]: never }"  # With no fields, `{}` would take any value at all.
    return "number" if schema["type"] == "integer" else str(schema["type"])
