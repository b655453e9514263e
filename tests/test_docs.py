"""Every example in the docs runs.

A page's Python blocks run in order, in one process and one empty folder, and so do the
`$ turnfold` lines of its console blocks. At full size each of those has a process of its own. A
block that opens with `# file: NAME` is also written to that file.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sizes import size

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

RUNNER = """
import shlex, subprocess, sys, types

def run_apart(words):
    subprocess.run([sys.executable, "-m", *words], check=True)

def run_here(words):
    from turnfold.cli import main
    if status := main(words[1:]):
        sys.exit(f"{words} exited with {status}")

def run(blocks, page, run_command):
    module = sys.modules["examples"] = types.ModuleType("examples")
    module.__file__ = "examples.py"
    for line, language, text in blocks:
        if text.startswith("# file: "):
            import pathlib
            path = pathlib.Path(text.split()[2])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        if language == "python":
            exec(compile("\\n" * line + text, page, "exec"), vars(module))
        for command in text.splitlines() if language == "console" else ():
            if command.startswith("$ turnfold"):
                run_command(shlex.split(command[2:], comments=True))
"""


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, found.start()) + 1, *found.groups()) for found in BLOCK.finditer(text)
    ]


def has_examples(page):
    return any(language in ("python", "console") for _, language, _ in blocks_of(page))


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name)
def test_the_examples_run(page, tmp_path, unless_passed):
    run_command = size("run_here", full="run_apart")
    program = f"{RUNNER}\nrun({blocks_of(page)!r}, {str(page)!r}, {run_command})"

    def run():
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            input="",
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]

    unless_passed(run, [block[1:] for block in blocks_of(page)])


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    unlisted = ["docs/index.md"]  # The site's own list of pages.
    assert [name(page) for page in PAGES[1:] if f"({name(page)})" not in readme] == unlisted
