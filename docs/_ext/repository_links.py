"""Links that leave `docs`, which work on GitHub but have no page in the site.

MyST offers a linked source file as a download. A folder or an outside page becomes plain text
here. A link to something that does not exist is left for MyST to report.
"""

from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref


def unlink_outside_targets(app, doctree):
    docs = Path(app.srcdir).resolve()
    folder = (docs / app.env.docname).parent
    for link in list(doctree.findall(pending_xref)):
        if link["reftype"] != "myst":
            continue
        if link["refdomain"] == "doc":
            target = docs / f"{link['reftarget']}.md"
        else:
            target = folder / link["reftarget"].partition("#")[0]
        target = target.resolve()
        if target.exists() and not target.is_relative_to(docs):
            path = target.relative_to(docs.parent).as_posix()
            link.replace_self(nodes.abbreviation("", "", *link.children, explanation=path))


def setup(app):
    app.connect("doctree-read", unlink_outside_targets)
    return {"parallel_read_safe": True}
