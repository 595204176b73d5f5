// Run by Node while a site is built, in a folder with Pyodide, precompile.py and job.zip.
const load = (/** @type {string} */ name) => import(name);
const { readFileSync, writeFileSync } = await load("node:fs");
const { default: process } = await load("node:process");
const { loadPyodide } = await load("./pyodide.mjs");

// With one hash seed, the same source gives the same bytes, and browsers need not fetch them again.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.FS.writeFile("/job.zip", readFileSync("job.zip"));
try {
  python.runPython(readFileSync("precompile.py", "utf8"));
} catch (error) {
  console.error(String(error)); // Left uncaught, it would be buried under a megabyte of script.
  process.exit(1);
}
writeFileSync("done.zip", python.FS.readFile("/done.zip"));
process.exit(0);
export {};
