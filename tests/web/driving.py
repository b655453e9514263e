"""A real server on a port of this machine, and a person at a real browser."""

import json
import random
import socket
import threading

import httpx2
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

import turnfold
from tests.waiting import until
from turnfold.server import create_app

PATIENCE_MS = 60_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


# The table ignores a second tap that comes too soon, and the tests tap faster than any person.
HURRY = """{
  const now = performance.now.bind(performance);
  performance.now = () => now() * 1e6;
}"""


class Site:
    def __init__(self, store="sqlite:///:memory:", port=0, prefix="", **options):
        self._listener = socket.create_server(("127.0.0.1", port))
        self._app = create_app(store, rate_limit=0, **options)
        whole = Starlette(routes=[Mount(prefix, self._app)]) if prefix else self._app
        config = uvicorn.Config(whole, log_config=None, loop="asyncio", timeout_graceful_shutdown=3)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[self._listener]])
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}{prefix}/"
        self._http = httpx2.Client(base_url=f"{self.url}api", trust_env=False, timeout=60)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._http.close()
        self._server.should_exit = True
        self._thread.join()
        self._app.close()

    def call(self, method, path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self._http.request(method, path, headers=headers, json=body or None)
        return answer.raise_for_status()

    def start(self, game, players, **more):
        made = self.call("POST", "/matches", game=game, players=players, **more).json()
        return Table(self, made["id"], made["tokens"])


class Table:
    """A match on a site, reached around the page."""

    def __init__(self, site, id, tokens):
        self._site, self._path, self._tokens = site, f"/matches/{id}", tokens
        self.id = id
        self.watch = f"{site.url}#match={id}"
        self.links = [f"{self.watch}&token={token}" for token in tokens]

    def status(self, seat):
        return self._site.call("GET", self._path, self._tokens[seat]).json()

    def play(self, seat, action):
        self._site.call("POST", f"{self._path}/actions", self._tokens[seat], action=action)

    def take_back(self, seat):
        self._site.call("POST", f"{self._path}/take-back", self._tokens[seat])

    def last_action(self, seat):
        steps = self._site.call("GET", f"{self._path}/log", self._tokens[seat]).json()["steps"]
        return steps[-1]["action"]

    def play_until(self, kind):
        """Play at random until some seat has several moves of this type, and give that seat."""
        pick = random.Random(1).choice
        while True:
            seat = self.status(0)["to_act"][0]
            legal = [choice["action"] for choice in self.status(seat)["legal"]]
            if sum(action["type"] == kind for action in legal) > 1:
                return seat
            self.play(seat, pick(legal))

    def play_to_the_end(self, seat):
        """Play at random against bots."""

        def if_it_waits():
            status = self.status(seat)
            return (status["legal"] or status["result"]) and status

        pick = random.Random(1).choice
        while legal := until(if_it_waits)["legal"]:
            self.play(seat, pick(legal)["action"])


class Person:
    def __init__(self, context):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(HURRY)
        self.page = page = context.new_page()
        self.errors, self.requests, self.moves = [], [], set()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._note)

    def _note(self, live):
        def note_move(text):
            if action := json.loads(text).get("action"):
                self.moves.add(action["type"])

        self.requests.append(live.url.replace("ws", "http", 1))
        live.on("framesent", note_move)

    def arrive(self, address, offline):
        self.errors, self.requests, self.moves = [], [], set()
        self.page.context.set_offline(offline)
        self.page.goto(address)

    def leave(self):
        self.page.goto("about:blank")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def sees(self, text, within="body"):
        self.page.locator(within).filter(has_text=text).first.wait_for()

    def reaches(self, revision):
        self.page.wait_for_selector(f'.prompt[data-revision="{revision}"]:not([aria-busy])')

    def story(self):
        return self.page.locator(".story p").all_text_contents()

    def is_asked(self):
        """Waits until it is their move, or the match is over."""
        self.page.locator(".prompt:not([aria-busy]) :is(.question, .verdict)").first.wait_for()
        return self.page.locator(".question").count() > 0

    def press(self, selector, pick=lambda count: 0):
        """Clicks one of the matching things, if there are any."""
        found = self.page.locator(selector)
        if count := found.count():
            found.nth(pick(count)).click()
        return count > 0

    def download(self, game=None):
        with self.page.expect_download() as saving:
            self.button("Download").click()
        assert saving.value.suggested_filename.endswith(".turnfold")
        return turnfold.load(saving.value.path(), game=game)

    def fits_the_screen(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width


def narration(match, viewer):
    return [sentence for step in match.steps for sentence in match.narrate(step, viewer)]


def played_out(game, players, seed=1, **more):
    match, pick = turnfold.new(game, players, seed=seed, **more), random.Random(seed).choice
    while match.to_act:
        match.play(match.to_act[0], pick(match.legal(match.to_act[0])))
    return match
