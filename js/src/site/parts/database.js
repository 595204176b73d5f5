// What a pupil keeps, in the browser's IndexedDB: widgets' work, and files that Python saved.
// Sites at one address share it, so work outlasts a move to another folder there.

/** @typedef {"kept" | "files"} Shelf */
/** @type {Shelf[]} */
const SHELVES = ["kept", "files"];
const PATIENCE_MS = 10_000;
/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  return (opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("nbgames", 1);
    request.onupgradeneeded = () => SHELVES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS, new Error("The browser's storage does not answer."));
  }));
}

/**
 * Safari drops the connection of a tab that has slept, so a failure gets one more try on a new one.
 * @template T
 * @param {Shelf} shelf
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => T} act Returns how to read its result.
 * @returns {Promise<T>}
 */
async function transact(shelf, mode, act, tries = 2) {
  const base = await database();
  try {
    const transaction = base.transaction(shelf, mode);
    const result = act(transaction.objectStore(shelf));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result());
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
  } catch (error) {
    if (tries === 1 || /** @type {any} */ (error)?.name === "QuotaExceededError") throw error;
    opened = undefined;
    return transact(shelf, mode, act, 1);
  }
}

/** @param {Shelf} shelf @returns {Promise<Map<string, any>>} */
export function readAll(shelf) {
  return transact(shelf, "readonly", (store) => {
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    return () => new Map(keys.result.map((key, n) => [String(key), values.result[n]]));
  });
}

/** @param {Shelf} shelf @param {string} key @param {unknown} value Null removes it. */
export function write(shelf, key, value) {
  return transact(shelf, "readwrite", (store) => {
    if (value === null) store.delete(key);
    else store.put(value, key);
    return () => {};
  });
}
