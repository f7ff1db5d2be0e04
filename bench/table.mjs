/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} ours Milliseconds, unless `unit` says otherwise.
 * @property {number} peer
 * @property {string} peerName
 * @property {string} [unit]
 * @property {number} [faster] Target: peer / ours is at least this.
 * @property {number} [atMost] Target: ours / peer is at most this.
 */

const round = (value) => Number(value.toPrecision(3)).toLocaleString("en-US");

function amount(value, unit) {
  if (unit) return `${round(value)} ${unit}`;
  return Math.abs(value) < 1 ? `${round(value * 1000)} µs` : `${round(value)} ms`;
}

function judge({ ours, peer, faster, atMost }) {
  // A difference of two timings can be lost in noise, and then it proves nothing.
  if (!(ours > 0 && peer > 0)) return ["", "", "too noisy"];
  const ratio = `${round(ours / peer)}×`;
  const speedUp = `${round(peer / ours)}× faster`;
  const met = (passed) => (passed ? "yes" : "NO");
  if (faster) return [speedUp, `≥ ${faster}× faster`, met(peer / ours >= faster)];
  if (atMost) return [ratio, `≤ ${atMost}×`, met(ours / peer <= atMost)];
  return [ours < peer ? speedUp : ratio, "", ""];
}

/** Formats rows as a Markdown table. A row with no target is only reported. */
export function formatTable(/** @type {Row[]} */ rows) {
  const header = ["Row", "Ours", "Peer", "Ratio", "Target", "Met"];
  const body = rows.map((row) => [
    row.name,
    amount(row.ours, row.unit),
    `${amount(row.peer, row.unit)} (${row.peerName})`,
    ...judge(row),
  ]);
  const widths = header.map((_, i) => Math.max(...[header, ...body].map((row) => row[i].length)));
  return [header, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}
