"""The web table's files, and the data that it draws. None of this needs the server."""

from turnfold.web.page import replay_page
from turnfold.web.renderers import renderer_source

__all__ = ["renderer_source", "replay_page"]
