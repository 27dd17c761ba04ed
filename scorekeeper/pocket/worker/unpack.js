// Reads the archive that packer/packing.py writes.

/**
 * Lays the app out under /app, without copying its bytes, and lets Python import from there.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Uint8Array} archive
 */
export function unpack(pyodide, archive) {
  const files = /** @type {any} */ (pyodide.FS);
  let at = archive.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  const made = new Set();
  for (const [name, size] of index) {
    const path = `/app/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) files.mkdirTree(folder);
    made.add(folder);
    files.createDataFile(path, null, archive.subarray(at, at + size), true, false, true);
    at += size;
  }
  pyodide.runPython("import sys; sys.path.append('/app')");
}
