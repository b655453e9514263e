// The site's database, kept in IndexedDB as bytes. Its version decides a race between two tabs.

const STORE = "database";

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function openStorage(name) {
  let connection = null;

  // The browser closes a connection when the site's data is cleared.
  async function connect() {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    database.onclose = () => (connection = null);
    return database;
  }

  async function begin(mode) {
    connection ??= await connect();
    return connection.transaction(STORE, mode).objectStore(STORE);
  }

  const versionIn = async (store) => (await resultOf(store.get("version"))) ?? 0;

  return {
    version: async () => versionIn(await begin("readonly")),

    async read() {
      const store = await begin("readonly");
      return { version: await versionIn(store), data: await resultOf(store.get("data")) };
    },

    // Gives the new version, or nothing if the stored one is no longer `seen`.
    async write(data, seen) {
      const store = await begin("readwrite");
      if ((await versionIn(store)) !== seen) return undefined;
      const version = 1 + Math.random(); // A count would repeat itself once the data is cleared.
      store.put(data, "data");
      store.put(version, "version");
      return new Promise((resolve, reject) => {
        store.transaction.oncomplete = () => resolve(version);
        store.transaction.onabort = () => reject(store.transaction.error);
      });
    },
  };
}
