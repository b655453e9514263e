// The site's database, kept in IndexedDB as bytes. Its version decides a race between two tabs.

const STORE = "database";

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openStorage(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  const begin = (mode) => database.transaction(STORE, mode).objectStore(STORE);
  const versionIn = async (store) => (await resultOf(store.get("version"))) ?? 0;

  return {
    version: () => versionIn(begin("readonly")),

    async read() {
      const store = begin("readonly");
      return { version: await versionIn(store), data: await resultOf(store.get("data")) };
    },

    // Gives the new version, or nothing if the stored one is no longer `seen`.
    async write(data, seen) {
      const store = begin("readwrite");
      if ((await versionIn(store)) !== seen) return undefined;
      store.put(data, "data");
      store.put(seen + 1, "version");
      return new Promise((resolve, reject) => {
        store.transaction.oncomplete = () => resolve(seen + 1);
        store.transaction.onabort = () => reject(store.transaction.error);
      });
    },
  };
}
