// Keeps edited and opened maps in the browser, whole, so that they outlast a reload and a new version.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const opening = indexedDB.open("cavegen", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("maps");
const database = result(opening);

// Most maps have no edits, and asking the database would hold each up by a frame.
const keys = database.then(async (own) => new Set(await result(own.transaction("maps").objectStore("maps").getAllKeys())));
const otherTabs = new BroadcastChannel("keys");
otherTabs.onmessage = async (/** @type {MessageEvent<string>} */ { data }) => (await keys).add(data);

/**
 * @param {string} key
 * @returns {Promise<string[] | undefined>} The saved map of each level.
 */
export async function load(key) {
  if (!(await keys).has(key)) return undefined;
  return result((await database).transaction("maps").objectStore("maps").get(key));
}

/**
 * Changes what is kept in one step, so that two tabs do not undo each other's edits.
 * @param {string} key
 * @param {(kept: string[] | undefined) => string[] | undefined} changed Gives nothing to forget the key.
 * @returns {Promise<void>}
 */
export async function keep(key, changed) {
  keys.then((known) => known.add(key));
  otherTabs.postMessage(key);
  const change = (await database).transaction("maps", "readwrite");
  const store = change.objectStore("maps");
  const reading = store.get(key);
  reading.onsuccess = () => {
    const maps = changed(reading.result);
    if (maps) store.put(maps, key);
    else store.delete(key);
    change.commit();
  };
  return new Promise((resolve, reject) => {
    change.oncomplete = () => resolve();
    change.onabort = () => reject(new Error("this browser cannot keep the map; download the saved map before you leave"));
  });
}
