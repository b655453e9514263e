"""The page and the renderer that a release's docs gave, in a real browser."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browsers import chromium
from tests.release.releases import each_release_that_changed, front_end
from tests.server.clients import Server

PRESS_THE_FIRST_BUTTON = """() => {
  const button = document.querySelector("button:not([data-used])");
  for (const each of document.querySelectorAll("button")) each.dataset.used = "";
  button?.click();
  return document.getElementById("story").textContent.split("\\n").length > 15;
}"""


@pytest.mark.browser
@each_release_that_changed("# file: poker.py", "// poker.js", "<!doctype html>")
def test_the_web_front_end_and_the_renderer_work(release, tmp_path):
    shutil.copy(front_end(release, "# file: poker.py"), tmp_path / "poker.py")
    shutil.copy(front_end(release, "// poker.js"), tmp_path / "poker.js")
    with ExitStack() as stack:
        handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
        files = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=files.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(files.shutdown)
        origin = f"http://127.0.0.1:{files.server_port}"
        server = Server(stack, tmp_path, os.environ, "--allow-origin", origin, "--game=poker:Poker")
        address = f"http://127.0.0.1:{server.port}/"

        # The page names port 8000, and the server here has whichever was free.
        source = front_end(release, "<!doctype html>").read_text("utf-8")
        assert "http://127.0.0.1:8000/" in source
        (tmp_path / "index.html").write_text(source.replace("http://127.0.0.1:8000/", address))

        page = stack.enter_context(chromium()).new_page()
        page.set_default_timeout(60_000)
        page.goto(origin)
        page.wait_for_function(PRESS_THE_FIRST_BUTTON, polling=20)
        page.get_by_text("Treasure | Party").wait_for()

        made = server.http.post("/api/matches", json={"game": "poker", "players": 2}).json()
        page.goto(f"{address}#match={made['id']}&token={made['tokens'][0]}")
        page.get_by_text("Bet or check?").wait_for()
        page.get_by_text("Pot: 2").click()
        page.get_by_text("Pot: 3").wait_for()
        assert server.http.get(f"/api/matches/{made['id']}").json()["view"]["moves"] == ["bet"]
