// Studies as this browser keeps them: each one's file, as base64, with words for a list.

const STORE = "studies";
let database;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function begin(mode) {
  if (!database) {
    const opening = indexedDB.open(`turnfold studies ${location.pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
    database = resultOf(opening);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

const unstored = new Map(); // For a browser that refuses to store anything.

const reading = (request) => begin("readonly").then((store) => resultOf(request(store)));

export const storedStudy = async (key) =>
  unstored.get(key) ?? reading((store) => store.get(key)).catch(() => undefined);

// The latest first.
export const storedStudies = async () =>
  (await reading((store) => store.getAll()).catch(() => [])).sort((a, b) => b.at - a.at);

// Gives whether the browser took it.
async function writing(request) {
  try {
    const store = await begin("readwrite");
    request(store);
    return await new Promise((resolve) => {
      store.transaction.oncomplete = () => resolve(true);
      store.transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  }
}

export async function storeStudy(key, study) {
  const record = { ...study, key, at: Date.now() };
  const isStored = await writing((store) => store.put(record));
  if (isStored) unstored.delete(key);
  else unstored.set(key, record);
  return isStored;
}

export const forgetStudy = (key) => writing((store) => store.delete(key));

export async function base64Of(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt())]);

// The same file has the same key in every browser. It is FNV-1a, since a page that is not served
// over HTTPS has no SHA-256.
export function keyOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const letter of text) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt())) * 0x100000001b3n);
  }
  return hash.toString(36);
}
