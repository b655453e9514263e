# file: club.py
import asyncio
import os
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from html import escape
from urllib.parse import quote, unquote

from fastapi import FastAPI, Form, Header, Request
from fastapi.responses import HTMLResponse, RedirectResponse

import turnfold
from turnfold.server import create_app

URL, SECONDS = os.getenv("STORE", "sqlite:///club.db"), float(os.getenv("TURN_SECONDS", 86400))
FORM = '<form method="post" action="{}">{} <button>{}</button></form>'
NAME = '<input name="name" aria-label="Name" required>'
LOG_IN = FORM.format("/login", NAME, "Log in")
store, notices, wins = turnfold.open_async_store(URL), defaultdict(dict), defaultdict(set)


def user_of(request):  # Put your own login here. This one believes any name.
    return unquote(request.cookies.get("name", "")) or None


async def read_the_feed(position=0):
    while True:
        with suppress(turnfold.StoreError):  # The database is away, so try again.
            while records := await store.changes(position):
                for record in records:
                    with suppress(turnfold.NotFound):  # The match has been deleted.
                        tell(record, await store.summary(record.id))
                    position = record.position
        await asyncio.sleep(0.2)


def tell(record, match):
    for seat, user in enumerate(match.users):
        notices[user][match.id] = f"You were asked at {record.at:%R} UTC." * (seat in record.to_act)
        if user and record.result:
            notices[user][match.id] = f"It is over: {record.result.reason or 'see the results'}."
            wins[user] |= {match.id} if seat in record.result.winners else set()


@asynccontextmanager
async def lifespan(app):
    async with store:
        reader = asyncio.create_task(read_the_feed())
        yield
        reader.cancel()


app = FastAPI(lifespan=lifespan)
app.add_exception_handler(turnfold.TurnfoldError, lambda _, it: HTMLResponse(escape(str(it)), 400))
app.mount("/play", create_app(URL, authenticate=user_of, may_create=lambda user: user is not None))


def section(heading, matches, user):
    return f"<h2>{heading}</h2>" + "".join(
        f'<p><a href="/play/#match={match.id}">{escape(" v ".join(match.players))}</a> '
        + escape(notices[user].get(match.id, ""))
        for match in matches
    )


@app.get("/", response_class=HTMLResponse)
async def home(request: Request):
    if not (user := user_of(request)):
        return LOG_IN
    page = FORM.format("/invite", NAME, "Invite this friend")
    page += section("Your turn", await store.list(waiting_for=user), user)
    page += section("Your matches", await store.list(user=user, newest_first=True), user)
    ranked = sorted(wins, key=lambda name: -len(wins[name]))
    rows = "".join(f"<tr><td>{escape(name)}<td>{len(wins[name])}" for name in ranked)
    return f"{page}<h2>Wins</h2><table>{rows}</table>"


@app.post("/login")
async def log_in(name: str = Form(max_length=40), referer: str = Header("/")):
    (back := RedirectResponse(referer, 303)).set_cookie("name", quote(name), httponly=True)
    return back


@app.post("/invite", response_class=HTMLResponse)
async def invite(request: Request, name: str = Form()):
    match = turnfold.new("crispy-critters", [user := user_of(request), name])
    id = await store.add(match, users=[user, None], turn_seconds=SECONDS, undo=True)
    return f"Send this to your friend: {request.base_url}join/{id}/{await store.invite(id, 1)}"


@app.get("/join/{id}/{code}", response_class=HTMLResponse)
async def invitation(request: Request):  # A link preview must not use it up, so this only asks.
    return FORM.format("", "", "Join") if user_of(request) else LOG_IN


@app.post("/join/{id}/{code}")
async def join(request: Request, id: str, code: str):
    await store.join(id, code, user=user_of(request) or "")  # With no login, it is refused.
    return RedirectResponse(f"/play/#match={id}", 303)
