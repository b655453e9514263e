// turnfold's client, for browsers and Node. It has no dependency. client.d.ts describes it.

const ANSWER_MS = 10_000; // For a socket to open, or a move to be acknowledged.
const SILENCE_MS = 40_000; // The server pushes at least every 17 seconds.
const REQUEST_MS = 60_000; // A long log may have to wait its turn.
const MOST_BYTES = 1 << 20;
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 3000];

export class TurnfoldError extends Error {
  constructor({ code, detail, status = null }) {
    super(detail);
    Object.assign(this, { name: "TurnfoldError", code, status });
  }
}

// Routes

function addressOf(url, path) {
  const root = new URL(url ?? ".", globalThis.location?.href);
  return new URL(`${root.pathname.replace(/\/?$/, "/")}api/${path}`, root);
}

const matchPath = (id) => `matches/${encodeURIComponent(id)}`;

async function request({ url, token, credentials }, path, { body, query = {}, patience } = {}) {
  const address = addressOf(url, path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) address.searchParams.set(name, value);
  }
  const response = await reaching(
    fetch(address, {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body && JSON.stringify(body),
      credentials,
      signal: AbortSignal.timeout(patience ?? (body ? 2 * ANSWER_MS : REQUEST_MS)),
    }),
  );
  if (response.ok) return response;
  const { status } = response;
  const problem = await response.json().catch(() => ({}));
  const unknown = { code: "http_error", detail: `The server answered ${status}.`, status };
  throw new TurnfoldError({ ...unknown, ...problem });
}

const reaching = (promise) =>
  promise.catch(() => {
    throw new TurnfoldError({ code: "unreachable", detail: "The server cannot be reached." });
  });

const json = async (...parts) => reaching((await request(...parts)).json());

export const listGames = (server = {}) => json(server, "games");

export const listMatches = ({ url, token, credentials, ...query } = {}) =>
  json({ url, token, credentials }, "matches", { query });

export const createMatch = ({ url, token, credentials, ...body }) =>
  json({ url, token, credentials }, "matches", { body });

export const join = ({ id, invite, ...server }) =>
  json(server, `${matchPath(id)}/join`, { body: { invite } });

export const getTable = ({ url, token, credentials, id, ...query }) =>
  json({ url, token, credentials }, matchPath(id), { query });

export const getRules = ({ id, ...server }) => json(server, `${matchPath(id)}/rules`);

export async function whyNot({ id, action, ...server }) {
  const query = { action: JSON.stringify(action) };
  return (await json(server, `${matchPath(id)}/why-not`, { query })).reason;
}

export const getSave = async ({ id, format, ...server }) =>
  reaching((await request(server, `${matchPath(id)}/save`, { query: { format } })).blob());

export const askStudy = ({ url, token, credentials, operation, ...body }) =>
  json({ url, token, credentials }, `studies/${operation}`, { body, patience: REQUEST_MS });

export async function getLog({ url, token, credentials, id, views, ...rest }) {
  const query = { ...rest, views: views ? (rest.since ? 1 : "patch") : null }; // Patches need a base.
  const { steps } = await json({ url, token, credentials }, `${matchPath(id)}/log`, { query });
  return rest.since ? steps : extended([], steps);
}

// Views

// Gives a new value that shares all that has not changed. It takes what the server sends: `add` and
// `remove` in a list, and `replace`.
function applyPatch(value, patch) {
  const changed = (old, [key, ...rest], operation) => {
    if (key === undefined) return operation.value;
    if (!Array.isArray(old)) return { ...old, [key]: changed(old[key], rest, operation) };
    const items = [...old];
    if (rest.length > 0 || operation.op === "replace") {
      items[key] = changed(old[key], rest, operation);
    } else if (operation.op === "add") items.splice(key, 0, operation.value);
    else items.splice(key, 1);
    return items;
  };
  const keysOf = (path) =>
    path
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return patch.reduce((old, each) => changed(old, keysOf(each.path), each), value);
}

// The log with more steps, whose patches are made into views. An offline replay uses it too.
export function extended(log, steps) {
  let view = log.findLast((step) => step.views?.length)?.views.at(-1);
  const next = (patch) => (view = applyPatch(view, patch));
  const whole = (step) => ({ ...step, views: step.views.map(next) });
  return [...log, ...steps.map((step) => (step.views ? whole(step) : step))];
}

// A live match

const closed = () => new TurnfoldError({ code: "closed", detail: "This client is closed." });
const tooLarge = () => new TurnfoldError({ code: "too_large", detail: "This move is too large." });

export function connect({ id, views = false, drawing = false, ...server }) {
  const Socket = server.WebSocket ?? globalThis.WebSocket;
  if (!Socket) throw new TypeError("There is no WebSocket here: use Node 22, or pass one in.");
  const address = addressOf(server.url, `${matchPath(id)}/live`);
  address.protocol = address.protocol.replace("http", "ws");

  const listeners = new Set();
  const moves = new Map(); // By key: those that are not yet both answered and shown.
  let snapshot = { table: null, log: [], status: "connecting", error: null };
  let socket, timer;
  let pause = SHORTEST_PAUSE_MS;

  function update(changes) {
    snapshot = { ...snapshot, ...changes };
    for (const listener of [...listeners]) {
      try {
        listener(snapshot);
      } catch (error) {
        console.error(error); // It must keep no other listener, and no move, from going on.
      }
    }
  }

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    const { token } = server;
    const first = { token, table: true, drawing, views: views && "patch" };
    socket = new Socket(address);
    socket.onopen = () => {
      socket.send(JSON.stringify({ ...first, revision: snapshot.table?.revision }));
      after(SILENCE_MS, retry); // A long log may have to wait its turn.
    };
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onerror = retry;
    socket.onclose = ({ code }) => {
      if (code === 1009) refuseMoves(tooLarge()); // To send them again would only close it again.
      retry();
    };
    after(ANSWER_MS, retry);
  }

  function drop() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = () => {};
    socket.close();
  }

  function retry() {
    drop();
    after(pause * (0.5 + Math.random()), open);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    if (snapshot.status !== "reconnecting") update({ status: "reconnecting" });
  }

  function end(error) {
    drop();
    refuseMoves(error ?? closed());
    update({ status: "closed", error });
  }

  function refuseMoves(error) {
    for (const move of moves.values()) move.reject(error);
    moves.clear();
  }

  const mayPass = ({ status }) => status === 408 || status === 429 || status === 503;

  function hear(frame) {
    const move = moves.get(frame.key);
    if (frame.table) show(frame);
    else if (!("key" in frame)) return mayPass(frame) ? retry() : end(new TurnfoldError(frame));
    else if (frame.status === 503) return retry(); // The store may or may not have the move.
    else if (move) move.answer = frame;
    if (snapshot.status !== "open") return; // A listener has closed it.
    for (const [key, { answer, resolve, reject }] of moves) {
      if (!answer || answer.revision > snapshot.table.revision) continue;
      moves.delete(key);
      if (answer.code) reject(new TurnfoldError(answer));
      else resolve(answer.revision);
    }
    if (moves.size === 0) pause = SHORTEST_PAUSE_MS;
    after(moves.size > 0 ? ANSWER_MS : SILENCE_MS, retry);
  }

  function show({ keep, steps, table }) {
    const isSame = keep === snapshot.log.length && steps.length === 0;
    const log = isSame ? snapshot.log : extended(snapshot.log.slice(0, keep), steps);
    if (snapshot.status !== "open") moves.forEach((move) => send(move, table));
    const isNews = !isSame || JSON.stringify(table) !== JSON.stringify(snapshot.table);
    if (isNews || snapshot.status !== "open") update({ table, log, status: "open" });
  }

  // A move keeps its key and its revision, however often it is sent. So it is made at most once,
  // and only on the table that it was chosen at.
  function send(move, table) {
    move.revision ??= table.revision;
    const { action, key, revision } = move;
    socket.send(JSON.stringify({ action, key, revision }));
  }

  const play = (action) =>
    new Promise((resolve, reject) => {
      if (snapshot.status === "closed") throw snapshot.error ?? closed();
      const key = `${Date.now()}${Math.random()}${Math.random()}`;
      const revision = snapshot.table?.revision;
      const move = { action: JSON.parse(JSON.stringify(action)), key, revision, resolve, reject };
      if (new Blob([JSON.stringify(move)]).size > MOST_BYTES) throw tooLarge();
      moves.set(key, move);
      if (snapshot.status !== "open") return;
      send(move, snapshot.table);
      after(ANSWER_MS, retry);
    });

  const post = (route, body) => json(server, `${matchPath(id)}/${route}`, { body });
  const asSeen = (route, body) => shown(post(route, { ...body, revision: snapshot.table?.revision }));

  // Gives the answer's revision, once the table has reached it or never will.
  async function shown(answer) {
    const { revision } = await answer;
    await new Promise((resolve) => {
      const test = ({ table, status }) => {
        if (status !== "closed" && !(table?.revision >= revision)) return listeners.add(test);
        listeners.delete(test);
        resolve();
      };
      test(snapshot);
    });
    return revision;
  }

  open();
  return {
    get table() {
      return snapshot.table;
    },
    get log() {
      return snapshot.log;
    },
    get status() {
      return snapshot.status;
    },
    get error() {
      return snapshot.error;
    },
    getSnapshot: () => snapshot,
    subscribe(listener) {
      const own = (value) => listener(value);
      own(snapshot);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
    play,
    takeBack: () => asSeen("take-back"),
    askUndo: () => asSeen("undo"),
    answerUndo: (agree) => asSeen("undo", { agree, to: snapshot.table?.undo?.to }),
    resign: () => shown(post("resign", {})),
    rematch: () => post("rematch", {}),
    save: (format) => getSave({ ...server, id, format }),
    close: () => void (snapshot.status !== "closed" && end(null)),
  };
}
