// The public HTTP and WebSocket API. Every address is relative, so any prefix will do.

const RETRY_MS = 1000;
const HOPELESS = ["unauthorized", "not_found", "conflict"]; // Connecting again cannot mend these.

async function request(path, { token, body } = {}) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const error = new Error(problem.detail ?? `The server answered ${response.status}.`);
  throw Object.assign(error, { code: problem.code });
}

const json = async (path, options) => (await request(path, options)).json();

export const listGames = () => json("games");

export const createMatch = (body) => json("matches", { body });

// Gives null if the game has no renderer, or a broken one: the generic table will do.
export async function loadRenderer(game) {
  if (!game?.renderer) return null;
  try {
    return await import(new URL(`api/games/${game.name}/renderer.js`, document.baseURI));
  } catch (error) {
    console.error(error);
    return null;
  }
}

// One match, as the holder of this token (or a spectator, with none) may see it.
export function openMatch(id, token) {
  const path = `matches/${encodeURIComponent(id)}`;
  const get = (route, query = {}) =>
    json(`${path}${route}?${new URLSearchParams(query)}`, { token });
  return {
    status: (query) => get("", query),
    log: (query) => get("/log", query),
    play: (action, revision) => json(`${path}/actions`, { token, body: { action, revision } }),
    takeBack: (revision) => json(`${path}/take-back`, { token, body: { revision } }),
    save: async () => (await request(`${path}/save`, { token })).blob(),
    follow: (revision, listener) => follow(`${path}/live`, token, revision, listener),
  };
}

// Hears of each change after `revision`. After a break it asks for just what it missed.
function follow(path, token, revision, listener) {
  const { onChange, onConnection, onProblem, signal } = listener;
  if (signal.aborted) return;
  const address = new URL(`api/${path}`, document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const close = () => socket.close();
  let problem = null;

  signal.addEventListener("abort", close);
  socket.onopen = () => {
    socket.send(JSON.stringify({ token, revision }));
    onConnection(true);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.code) {
      problem = message;
    } else {
      revision = message.revision;
      onChange(message);
    }
  };
  socket.onclose = () => {
    signal.removeEventListener("abort", close);
    if (HOPELESS.includes(problem?.code)) return onProblem(new Error(problem.detail));
    onConnection(false);
    setTimeout(() => follow(path, token, revision, listener), RETRY_MS);
  };
}
