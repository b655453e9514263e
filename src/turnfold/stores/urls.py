"""Reading a store's URL. A message quotes no part of it that may hold a password."""

import logging
import os
import re
from urllib.parse import parse_qsl

from turnfold.core.errors import StoreError, brief

MEMORY = ":memory:"
SQLITE = "sqlite:///"
POSTGRESQL = ("postgresql://", "postgres://")


def resolve(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def parse_sqlite(url: str) -> tuple[str, float | None]:
    """The path, and the timeout if the query gives one."""
    written = url.removeprefix(SQLITE)
    folder, name = os.path.split(written)
    # A folder that exists may have a ? in its name.
    start = len(written) - len(name) if os.path.isdir(resolve(folder)) else 0
    tail, mark, query = written[start:].partition("?")
    path = written[:start] + tail
    is_uri = path.startswith("file:")
    if (mark or is_uri) and os.path.isfile(resolve(written)):  # As turnfold 0.1.0 named it.
        logging.getLogger("turnfold").warning(
            "the whole of %s is taken as a path, since a file of that name exists: "
            "rename the file while no store has it open, and change the URL to match",
            brief(written, 300),
        )
        return written, None
    if is_uri:
        raise StoreError("a store does not take SQLite's file: URIs: write sqlite:///path")
    if not path:
        raise unsupported(url)
    timeout = None
    for parameter, value in parse_qsl(query, keep_blank_values=True):
        if parameter == "timeout":
            timeout = _seconds(value)
        elif parameter != "check_same_thread":  # Threads may always share a store.
            raise StoreError(
                f"a sqlite URL's query may set timeout, but not {brief(parameter)}: leave it out"
            )
    return path, timeout


def unsupported(url: str) -> StoreError:
    """The error for a URL that names no database of ours."""
    forms = "a store's URL is sqlite:///relative/path, sqlite:////absolute/path or postgresql://..."
    if driver := re.match(r"(sqlite|postgres(?:ql)?)(\+\w{1,30})://", url):
        return StoreError(f"{forms}: it names no driver, so leave out {driver[2]!r}")
    if re.match(r"sqlite://(/?|:memory:)(\?|$)", url):
        return StoreError(f"{forms}: this one has no path; for memory, write {SQLITE}{MEMORY}")
    if url.startswith("sqlite:"):
        return StoreError(f"{forms}: three slashes come before the path")
    scheme = re.match(r"[\w+.-]{1,30}://", url)
    return StoreError(f"{forms}, not {scheme[0]}..." if scheme else forms)


def _seconds(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise StoreError(f"the URL's timeout is a number of seconds, not {brief(text)}") from None
