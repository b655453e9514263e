"""The manual as a site: `sphinx-build -W --keep-going docs docs/_build`. It needs no network."""

import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "turnfold"
release = metadata.version("turnfold")

extensions = ["myst_parser", "sphinx.ext.autodoc", "directives", "repository_links"]
exclude_patterns = ["_build"]

myst_heading_anchors = 4  # The anchors that GitHub gives to headings.
smartquotes = False  # It would turn the hyphens of a flag into a dash.

add_module_names = False
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"turnfold {release}"
html_show_copyright = False
