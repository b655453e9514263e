// Runs the rules in Pyodide, one request at a time. A change is stored before it is answered.

import { openStorage } from "./storage.js";

const problem = (status, code, detail) => ({
  status,
  body: JSON.stringify({ status, code, detail }),
});

async function download(name) {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing.`);
  return response;
}

async function start() {
  const { name, game, pyodide } = await (await download("settings.json")).json();
  const indexURL = new URL(pyodide, import.meta.url).href;
  const [python, archive] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL })),
    download("python.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(archive, "zip");
  const backendOf = python.runPython(`
    from turnfold.site.backend import Backend
    lambda game, saved=None: Backend(game, saved and saved.to_bytes())
  `);
  const storage = openStorage(`turnfold ${name} ${new URL("..", import.meta.url).pathname}`);
  return { storage, open: (saved) => backendOf(game, saved) };
}

function fromPython(proxy) {
  const value = proxy?.toJs();
  proxy?.destroy();
  return value;
}

const started = start();
started.catch(console.error);
let backend, version; // `version` is that of the stored database which `backend` holds.

async function answer(request) {
  const { storage, open } = await started;
  for (;;) {
    if ((await storage.version()) !== version) {
      const saved = await storage.read();
      const earlier = backend;
      [backend, version] = [open(saved.data), saved.version];
      earlier?.close();
      earlier?.destroy();
    }
    const [status, body] = fromPython(backend.answer(JSON.stringify(request)));
    const data = fromPython(backend.unsaved());
    if (!data) return { status, body };
    const seen = version;
    version = undefined; // Until it is written, memory is ahead of what is stored.
    try {
      version = await storage.write(data, seen);
    } catch (error) {
      const cause = error.name === "QuotaExceededError" ? "its storage is full." : error.message;
      return problem(507, "store_error", `The browser could not save this: ${cause}`);
    }
    if (version) return { status, body, isChange: true };
    // Another tab wrote first, so the request is made again on what that stored.
  }
}

function failure(error) {
  console.error(error);
  const cause = String(error.message).trim().split("\n").at(-1);
  return problem(500, "internal_error", `The game cannot run in this browser: ${cause}`);
}

let queue = Promise.resolve();
onmessage = ({ data: { number, request } }) => {
  queue = queue
    .then(() => answer(request).catch(failure))
    .then((answered) => postMessage({ number, ...answered }));
};
