// Python's complaint in a line or two, with the pupil's own line.
import { element } from "../shell/dom.js";

// eslint-disable-next-line no-control-regex
const COLOURS = /\u001b\[[\d;]*m/g;

/** @param {string} text */
export const plain = (text) => text.replace(COLOURS, "");

/**
 * @param {{ename: string, evalue: string, traceback?: string[]}} error
 * @param {string} code what was run, if the pupil can see it
 */
export function showError({ ename, evalue, traceback = [] }, code) {
  const whole = plain(traceback.join("\n")).trim();
  const name = ename.match(/(\w+)\W*$/)?.[1] ?? ename;
  // The traceback's last words have the notes and the "Did you mean" that `evalue` lacks.
  const last = whole.lastIndexOf(`\n${name}: `);
  const box = element("div", { class: "output error", role: "alert" });
  element("p", {}, box).append(last < 0 ? `${name}: ${plain(evalue)}` : whole.slice(last + 1).slice(0, 1000));
  const places = [...whole.matchAll(/Cell (In ?\[\d*\]), line (\d+)/g)];
  const number = Number(places.findLast(([, cell]) => cell === places[0][1])?.[2] ?? whole.match(/File <\w+>:(\d+)/)?.[1]);
  const line = code.split("\n")[number - 1]?.trim();
  if (line) {
    const place = element("p", {}, box);
    place.append(`Look at line ${number}: `);
    element("code", {}, place).append(line);
  }
  if (!whole) return box;
  const more = element("details", {}, box);
  element("summary", {}, more).append("All that Python said");
  element("pre", {}, more).append(whole.slice(-10_000));
  return box;
}
