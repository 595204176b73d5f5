// The worker's side of what is kept. Python cannot wait for storage, so it works on a copy.

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, edition: string}} Saved A file, and the site's own files when it was saved. */

export const HOME = "/lessons";
const ROOM = 20_000_000;

/** Web Storage's methods, for `BrowserShelf`, over a copy of the kept work. */
export class KeptCopy {
  room = ROOM;
  isWorking = true;
  /** @type {string[] | null} */ #keys = null;

  /** @param {Map<string, string>} texts @param {(change: [string, string | null]) => void} store */
  constructor(texts, store) {
    this.texts = texts;
    this.store = store;
  }

  get length() {
    return this.texts.size;
  }

  /** @param {number} n */
  key(n) {
    return (this.#keys ??= [...this.texts.keys()])[n];
  }

  /** @param {string} key */
  getItem(key) {
    return this.texts.get(key);
  }

  /** @param {string} key @param {string | null} text */
  setItem(key, text) {
    this.notice(key, text);
    this.store([key, text]);
    if (!this.isWorking) throw new Error("The last write failed.");
  }

  /** @param {string} key */
  removeItem(key) {
    this.setItem(key, null);
  }

  /** A change, which may be another tab's. @param {string} key @param {string | null} text */
  notice(key, text) {
    this.#keys = null;
    if (text === null) this.texts.delete(key);
    else this.texts.set(key, text);
  }
}

/**
 * Puts back the files that were saved before. Returns a function that lists the changes since it was last called.
 * @param {any} FS
 * @param {Map<string, Saved>} files
 * @param {string} edition Changes when the site's own files do.
 */
export function watchFiles(FS, files, edition) {
  for (const [path, saved] of files) {
    try {
      FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
      // It must not hide a newer file of the site's. The front page still offers it.
      if (FS.analyzePath(`${HOME}/${path}`).exists && (saved.edition !== edition || path.endsWith(".ipynb"))) continue;
      FS.writeFile(`${HOME}/${path}`, saved.bytes);
    } catch {
      // The site now has a folder of that name.
    }
  }

  /** @param {any} folder @param {string} prefix @returns {[string, string][]} */
  const stamps = (folder, prefix) =>
    Object.entries(folder.contents).flatMap(([name, node]) => {
      if (name.startsWith(".") || name === "__pycache__") return [];
      if (FS.isDir(node.mode)) return stamps(node, `${prefix}${name}/`);
      return FS.isFile(node.mode) ? [[prefix + name, `${node.id} ${node.mtime} ${node.usedBytes}`]] : [];
    });
  const home = FS.lookupPath(HOME).node;
  let known = new Map(stamps(home, ""));

  /** @returns {[string, Saved | null][]} */
  return () => {
    const before = known;
    known = new Map(stamps(home, ""));
    const changed = [...new Set([...before.keys(), ...known.keys()])].filter((path) => before.get(path) !== known.get(path));
    return changed.map((path) => [path, known.has(path) ? { bytes: FS.readFile(`${HOME}/${path}`), edition } : null]);
  };
}
