import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Borrowed } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { type Block, refuse } from "./block.js";
import type { FilePlan } from "./files/file-plan.js";
import { statOf } from "./files/paths.js";
import type { NetworkPlan } from "./network/network-plan.js";

/** How much of the end of a command's output is looked through. */
export const EXPLAINED_BYTES = 64 * 1024;

/** Node reports ENOENT when it cannot make a folder together with those above it. */
const CANNOT_WRITE =
  /\b(?:EROFS|EBUSY|EPERM):|read-only file system|resource busy|operation not permitted|ENOENT.*, mkdir '/i;
const CANNOT_OPEN = /EACCES|ENOENT|permission denied|no such file/i;
const NO_HOST =
  /(?:ENOTFOUND|EAI_AGAIN|ENETUNREACH|resolve host(?:name)?:?|UnknownHostException:|dial \w+: lookup) ([\w.-]+\w)/gi;
const NO_SERVICE =
  /(?:ECONNREFUSED|connect to|connection to server at|dial tcp) "?(?:localhost|127\.0\.0\.1|::1)\D{1,30}?(?:127\.0\.0\.1\D+)?(\d{2,5})\b/gi;
const PATH_WORD =
  /['"‘`]([^'"’`\n]{1,300})['"’`]|([^\s'"‘’`:,()]*[/.][^\s'"‘’`:,()]*)|(?<=: )([\w-]+)(?=: )/g;

/** What the explanation goes by. */
interface Explained {
  readonly files: FilePlan;
  readonly network: NetworkPlan;
  readonly cwd: string;
  readonly borrowed?: Borrowed | undefined;
  readonly withheld: readonly string[];
  /** Undefined when the command was not isolated. */
  readonly hides: ((path: string) => boolean) | undefined;
}

/** The kernel refuses a program without telling us, so these blocks are read off its error messages. */
export function explainOutput(output: string, failed: boolean, context: Explained): Block[] {
  const text = output.slice(-EXPLAINED_BYTES);
  const named = failed ? context.withheld.filter((name) => text.includes(name)) : [];
  const variables = named.map((name) =>
    refuse(
      { tool: "Bash", input: { command: `printenv ${name}` } },
      "secret variables",
      `${name} looks secret, so commands do not get it.`,
      "To pass it, the user can add it to sandbox.env.pass, or give it a value under sandbox.env.set.",
    ),
  );
  if (!context.hides) return variables;
  const lines = text.split("\n").filter((line) => line.length < 1000);
  return [
    ...lines.flatMap((line) => explainLine(line, context)),
    ...explainNetwork(text, context.network),
    ...variables,
  ];
}

function explainLine(line: string, { files, cwd, hides, borrowed }: Explained): Block[] {
  const cannotWrite = CANNOT_WRITE.test(line);
  if (!cannotWrite && !CANNOT_OPEN.test(line)) return [];
  // The path comes after the name of the program, and after the temporary name in a rename.
  const words = [...line.matchAll(PATH_WORD)].map(
    ([, quoted, spelt, bare]) => quoted ?? spelt ?? bare ?? "",
  );
  for (const word of words.reverse().filter((each) => /[a-z]/i.test(each))) {
    const path = realPath(resolve(cwd, word));
    const isHidden = hides?.(path) || hides?.(dirname(path));
    const hidden = isHidden && files.whyHidden(path);
    if (hidden) return [{ call: { tool: "Read", input: { file_path: path } }, decision: hidden }];
    if (/busy/i.test(line) && borrowed?.folders.some((folder) => folder.path === path)) {
      const name = files.nameOf(path);
      const reason = `${name} is mounted from the checkout, so the folder itself cannot be moved or removed.`;
      const hint = `What it holds can be: find ${name} -mindepth 1 -delete`;
      return [refuse({ tool: "Write", input: { file_path: path } }, "dependencies", reason, hint)];
    }
    const unmade = cannotWrite && explainUnmade(path, files);
    if (unmade) return [unmade];
    const isPlace = word.startsWith("/") || statOf(dirname(path));
    const locked =
      cannotWrite && isPlace && !/^\/(?:tmp$|proc|dev)/.test(path) && files.whyLocked(path);
    if (locked) return [{ call: { tool: "Write", input: { file_path: path } }, decision: locked }];
    const held =
      /busy/i.test(line) && [...files.marks.keys()].find((each) => each.startsWith(`${path}/`));
    const why = held && (files.whyLocked(held) ?? files.whyHidden(held));
    if (why) {
      const reason = `${files.nameOf(path)} cannot be moved or removed with what it holds. ${why.reason}`;
      return [
        { call: { tool: "Write", input: { file_path: path } }, decision: { ...why, reason } },
      ];
    }
    if (cannotWrite && statOf(path) && !/busy/i.test(line)) break;
  }
  return [];
}

/** A mount can open only what exists, and a name does not say whether to make a file or a folder. */
function explainUnmade(path: string, files: FilePlan): Block | undefined {
  const place = files.writableOutside.find(
    (each) => (isWithin(each, path) || isWithin(path, each)) && !statOf(each),
  );
  if (!place || statOf(path)) return undefined;
  return refuse(
    { tool: "Write", input: { file_path: place } },
    "project root",
    `Programs may write ${files.nameOf(place)}, but cannot create it.`,
    "Ask the user to create it, and then try again.",
  );
}

function explainNetwork(text: string, network: NetworkPlan): Block[] {
  if (!network.isLimited) return [];
  const hosts = [...text.matchAll(NO_HOST)]
    .map(([, host = ""]) => host.toLowerCase())
    .filter((host) => host.includes("."));
  const ports = [...text.matchAll(NO_SERVICE)].map(([, port]) => Number(port)).filter(isServed);
  return [
    ...hosts.flatMap((host) => network.check(host) ?? []),
    ...ports.flatMap((port) => network.check("localhost", port) ?? []),
  ];
}

/** Whether the user's machine listens on a port. Otherwise a server of the run has just not started. */
function isServed(port: number): boolean {
  const listening = new RegExp(`:${port.toString(16).toUpperCase().padStart(4, "0")} \\S+ 0A `);
  return ["/proc/net/tcp", "/proc/net/tcp6"].some(
    (table) => statOf(table) && listening.test(readFileSync(table, "latin1")),
  );
}
