// The client in Node, against a real server whose address is in the environment.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as client from "../../src/turnfold/web/static/client.js";

const url = process.env.TURNFOLD_URL;
const add = (amount) => ({ type: "add", amount });

const until = (match, condition) =>
  new Promise((resolve) => match.subscribe((now) => condition(now) && resolve(now)));

async function sit(context, setup = {}, settings = {}) {
  const made = await client.createMatch({ url, game: "tally", players: 2, ...setup });
  return made.tokens.map((token) => {
    const match = client.connect({ url, id: made.id, token, ...settings });
    context.after(match.close);
    return Object.assign(match, { own: { url, id: made.id, token } });
  });
}

// A socket that breaks once, as its first move goes out or just after.
function breaking(isSent) {
  let hasBroken = false;
  return class extends WebSocket {
    send(text) {
      if (hasBroken || !text.includes("action")) return super.send(text);
      hasBroken = true;
      this.onmessage = null;
      if (isSent) super.send(text);
      setTimeout(() => this.close(), 100);
    }
  };
}

test("it returns at once, and is a store for Svelte and for React", async (context) => {
  const [ann] = await sit(context);
  const { subscribe, getSnapshot, play } = ann;
  const heard = [];
  const stop = subscribe((now) => heard.push(now));
  assert.deepEqual(heard, [{ table: null, log: [], status: "connecting", error: null }]);
  assert.equal(await play(add(3)), 1);
  assert.deepEqual([ann.table.view.total, ann.log.length, ann.status], [3, 2, "open"]);
  assert.equal(getSnapshot(), heard.at(-1));
  stop();
  await play(add(1));
  assert.notEqual(getSnapshot(), heard.at(-1));
});

for (const isSent of [false, true]) {
  test(`a move is made once through a dropped socket (sent: ${isSent})`, async (context) => {
    const [ann] = await sit(context, {}, { WebSocket: breaking(isSent) });
    const statuses = new Set();
    ann.subscribe(({ status }) => statuses.add(status));
    assert.equal(await ann.play(add(5)), 1);
    assert.equal((await client.getTable(ann.own)).view.total, 5);
    assert.deepEqual([...statuses], ["connecting", "open", "reconnecting"]);
  });
}

test("an error carries its code", async (context) => {
  const [ann] = await sit(context);
  await assert.rejects(ann.play(add(99)), { code: "illegal_action", status: 422 });
  await assert.rejects(ann.play({ type: "\ud83d" }), { code: "bad_request" });
  await assert.rejects(ann.play({ type: "x".repeat(1 << 20) }), { code: "too_large" });
  await assert.rejects(ann.takeBack(), { code: "illegal_action" });
  await assert.rejects(client.createMatch({ url, game: "x", players: 2 }), { code: "setup_error" });
  const stranger = client.connect({ ...ann.own, token: "wrong" });
  await assert.rejects(stranger.play(add(1)), { code: "unauthorized" });
  assert.deepEqual([stranger.status, stranger.error.code], ["closed", "unauthorized"]);
  ann.close();
  await assert.rejects(ann.play(add(1)), { code: "closed" });
});

test("a request that gets no answer is given up, and a change sooner than a read", async (context) => {
  const limits = [];
  context.mock.method(AbortSignal, "timeout", (milliseconds) => {
    limits.push(milliseconds);
    const timer = new AbortController();
    setImmediate(() => timer.abort());
    return timer.signal;
  });
  const silence = (_, { signal }) => new Promise((_, reject) => (signal.onabort = reject));
  context.mock.method(globalThis, "fetch", silence);
  await assert.rejects(client.listGames({ url }), { code: "unreachable" });
  await assert.rejects(client.join({ url, id: "a", invite: "b" }), { code: "unreachable" });
  assert.deepEqual(limits, [60_000, 20_000]);
});

for (const code of [1006, 1009]) {
  test(`a move is sent again unless it was too large (close code ${code})`, async (context) => {
    context.mock.timers.enable({ apis: ["setTimeout"] });
    const sockets = [];
    class Socket {
      sent = [];
      constructor() {
        sockets.push(this);
      }
      send = (text) => this.sent.push(JSON.parse(text).action);
      close() {}
    }
    const push = { data: JSON.stringify({ keep: 0, steps: [], table: { revision: 0 } }) };
    const match = client.connect({ url, id: "a", WebSocket: Socket });
    sockets[0].onmessage(push);
    const failure = match.play(add(1)).catch((error) => error.code);
    sockets[0].onclose({ code });
    context.mock.timers.tick(150);
    sockets[1].onmessage(push);
    assert.equal(match.status, "open");
    match.close();
    const expected = code === 1009 ? [[], "too_large"] : [[add(1)], "closed"];
    assert.deepEqual([sockets[1].sent, await failure], expected);
  });
}

test("patches become the views that the server would send whole", async (context) => {
  const seats = await sit(context, { game: "crispy-critters", undo: true }, { views: true });
  const [ann] = seats;
  const seen = async (revision) => {
    await Promise.all(seats.map((it) => until(it, ({ table }) => table?.revision >= revision)));
    return seats[ann.table.to_act[0]];
  };
  let revision = 0;
  for (let count = 0; count < 12; count++) {
    const mover = await seen(revision);
    revision = await mover.play(mover.table.legal[0].action);
  }
  await seen(revision);
  await ann.askUndo();
  await until(seats[1], ({ table }) => table.undo);
  await seen(await seats[1].answerUndo(true));

  const headers = { Authorization: `Bearer ${ann.own.token}` };
  const answer = await fetch(`${url}api/matches/${ann.own.id}/log?views=1`, { headers });
  const { steps } = await answer.json();
  assert.ok(steps.length < 13);
  assert.deepEqual(ann.log, steps);
  assert.deepEqual(await client.getLog({ ...ann.own, views: true }), steps);
  assert.deepEqual((await client.getLog({ ...ann.own, views: true, since: 1 })).at(-1), steps.at(-1));
});

test("there is a call for each other route", async (context) => {
  assert.ok((await client.listGames({ url: url.slice(0, -1) })).length > 3);
  const { id, invites } = await client.createMatch({ url, game: "tally", players: 2, invites: true });
  const { seat, token } = await client.join({ url, id, invite: invites[1] });
  const bo = client.connect({ url, id, token });
  context.after(bo.close);
  await bo.play(add(1));
  assert.deepEqual([seat, await bo.takeBack(), bo.table.revision, await bo.resign()], [1, 2, 2, 3]);
  assert.equal((await bo.rematch()).seat, 1);
  assert.match(await (await bo.save("json")).text(), /Seat 1 resigned/);
  await assert.rejects(client.listMatches({ url, waiting: true }), { code: "unauthorized" });
});
