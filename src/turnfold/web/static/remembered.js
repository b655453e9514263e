// What this browser holds of each match: its seats' tokens, and the invitations that it made.
// A token is kept here, and not in the address, so that a copied address only watches.

const PREFIX = `turnfold:${location.pathname}:`;
const unstored = new Map(); // For a browser that refuses to store anything.

export function recall(id) {
  try {
    return unstored.get(id) ?? { tokens: {}, ...JSON.parse(localStorage.getItem(PREFIX + id)) };
  } catch {
    return { tokens: {} };
  }
}

export function remember(id, changes) {
  const known = { ...recall(id), ...changes, at: Date.now() };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(known));
  } catch {
    unstored.set(id, known);
  }
}

// An invitation that has been used here leads back to its seat.
export function rememberSeat(id, seat, token, invite) {
  const { tokens, used } = recall(id);
  const invitation = invite ? { [invite]: seat } : {};
  remember(id, { tokens: { ...tokens, [seat]: token }, used: { ...used, ...invitation } });
}

// The latest first.
export function rememberedIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const ids = keys.map((key) => key.slice(PREFIX.length));
    return ids.sort((one, other) => recall(other).at - recall(one).at);
  } catch {
    return [...unstored.keys()];
  }
}
