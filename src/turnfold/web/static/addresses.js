// The page's own addresses. All rides after the #, which a browser never sends.

export const link = (parts) =>
  `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value || value === 0))}`;

export const partsOfAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// These parts pick the screen. All the others are the place within it.
const SCREEN = ["match", "study", "seat", "screen", "invite", "token"];

const partsWhere = (test) =>
  Object.fromEntries(Object.entries(partsOfAddress()).filter(([name]) => test(name)));

const screenParts = () => partsWhere((name) => SCREEN.includes(name));

export const screenInAddress = () => link(screenParts());

export const placeInAddress = () => partsWhere((name) => !SCREEN.includes(name));

const WRITE_MS = 350; // Safari refuses more than 100 changes of the address in 30 seconds.

// Calls onMove(place) when the user changes the address within this screen, as with Back.
// Gives write(place, isJump). A jump gets a history entry of its own.
export function followAddress(onMove, signal) {
  const [screen, parts] = [screenInAddress(), screenParts()];
  let waiting = null;
  let timer = null;

  function change(method, address) {
    if (signal?.aborted || screenInAddress() !== screen || address === location.hash) return;
    try {
      history[method](null, "", address);
    } catch {
      // A page in a sandboxed frame has no address of its own to change.
    }
  }

  function flush() {
    if (waiting) change("replaceState", waiting);
    waiting = null;
  }

  function writeWaiting() {
    timer = waiting && setTimeout(writeWaiting, WRITE_MS);
    flush();
  }

  function moved() {
    waiting = null;
    if (screenInAddress() === screen) onMove(placeInAddress());
  }

  addEventListener("popstate", () => (waiting = null), { signal });
  addEventListener("hashchange", moved, { signal });

  return function write(place, isJump) {
    const address = link({ ...parts, ...place });
    if (isJump) {
      flush();
      return change("pushState", address);
    }
    waiting = address;
    if (!timer) writeWaiting();
  };
}
