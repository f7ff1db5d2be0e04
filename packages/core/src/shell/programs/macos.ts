import { posix } from "node:path";
import type { Word } from "../words.js";
import type { Does, Program, ProgramCall, ProgramTable } from "./program.js";
import { filesAmong, joinPath, named } from "./table-parts.js";
import { wrapper } from "./wrappers.js";

/** Homebrew and MacPorts put a `g` before the names of GNU's tools. */
const GNU_TOOLS = `base64 cat chgrp chmod chown chroot cp csplit cut date dd du env head install link ln
  ls mkdir mktemp mv nice nl nohup od patch rm rmdir shred shuf sort split stdbuf tac tail tee touch
  truncate uniq unlink wc xargs`;

const GNU_TOOL: Program = {
  describe: ({ name, args }, does) => does.runs([name.slice(1), ...args], { implied: true }),
};

const XCRUN = wrapper({
  text: "-sdk --sdk, -toolchain --toolchain",
  flag: "-f -find --find, -r -run --run, -l --log, -v --verbose, -n --no-cache, -k --kill-cache",
});

/** Unlike `cp`, it merges what a folder holds into the target. */
function ditto(call: ProgramCall, does: Does): void {
  const target = call.operands.at(-1);
  if (target === undefined) return;
  for (const from of call.operands.slice(0, -1)) {
    does.reads(from, { recursive: true });
    if (call.has("-c")) does.writes(target);
    else if (call.has("-x")) does.writes(target, { recursive: true });
    else if (does.kindOf(from) === "directory") does.writes(target, { recursive: true, from });
    else if (does.kindOf(target) === "directory")
      does.writes(joinPath(target, posix.basename(from)));
    else does.writes(target);
  }
}

function open({ args, operands }: ProgramCall, does: Does): void {
  for (const word of operands) {
    if (/^(?!file:)[a-z][\w+.-]*:\/\//i.test(word)) does.reaches(word);
    else does.reads(word.replace(/^file:\/\/[^/]*/i, ""));
  }
  if (args.includes("--args")) does.mayRun(args.slice(args.indexOf("--args") + 1));
}

function plutil(call: ProgramCall, does: Does): void {
  const edits = call.has("-convert", "-insert", "-replace", "-remove", "-create");
  // `-extract` also replaces the file, unless it prints a raw value.
  const extracts = call.options.some(
    ({ name, rest }) => name === "-extract" && rest?.[0] !== "raw",
  );
  for (const path of filesAmong(call.operands)) {
    does.reads(path);
    if ((edits || extracts) && !call.has("-o")) does.writes(path);
  }
}

/** A shell line in AppleScript or JavaScript: a plain string, or else something that is put together. */
const SHELL_SCRIPT =
  /\bdo\s*(?:shell\s*)?script\b\s*\(?\s*(?:(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')(?!\s*[&+]))?/gis;

function osascript(call: ProgramCall, does: Does): void {
  const [file] = call.operands;
  const lines: Word[] = call.values("-e");
  if (lines.length === 0 && file !== undefined && file !== "-") does.reads(file);
  else if (lines.length === 0) lines.push(does.input?.script ?? does.input?.echoed ?? "");
  for (const [, double, single] of lines.join("\n").matchAll(SHELL_SCRIPT)) {
    const text = double ?? single;
    if (text === undefined) does.runsUnknown("a shell line that its script puts together");
    else
      does.runsScript(
        text.replace(/\\(.)/gs, (_, letter) => (/[nr]/.test(letter) ? "\n" : letter)),
        { implied: true },
      );
  }
}

const REMOVE: Program = {
  describe: ({ operands }, does) => does.runs(["rm", "-r", "--", ...operands], { implied: true }),
};

/** Programs of macOS and the BSDs. */
export const MACOS: ProgramTable = {
  ...named(GNU_TOOLS.replace(/\s*(\w+)/g, " g$1").trim(), GNU_TOOL),
  xcrun: {
    ...XCRUN,
    syntax: "words",
    describe: (call, does) => (call.has("--find") ? undefined : XCRUN.describe?.(call, does)),
  },
  arch: { ...wrapper({ text: "-arch, -d, -e" }), syntax: "words" },
  caffeinate: wrapper({ text: "-t, -w" }),
  "sandbox-exec": wrapper({ read: "-f", text: "-n, -p, -D" }),
  taskpolicy: wrapper({ text: "-c, -d, -g, -t, -l, -p" }),
  lockf: wrapper({ text: "-t" }, 1),
  ditto: { syntax: "exact", options: { text: "--arch", read: "--bom" }, describe: ditto },
  ...named("trash srm", REMOVE),
  ...named("open xdg-open", {
    syntax: "exact",
    runsCode: true,
    options: { text: "-a, -b, -s, --env", url: "-u", read: "--stdin", write: "--stdout, --stderr" },
    describe: open,
  }),
  ...named("pbcopy pbpaste", { syntax: "words", options: { text: "-pboard, -Prefer" } }),
  plutil: {
    syntax: "words",
    options: {
      text: `-convert, -create, -insert, -replace, -remove, -type, -expect, -e, -bool, -integer, -float,
        -string, -date, -data, -xml, -json`,
      pair: "-extract",
      target: "-o",
    },
    describe(call, does) {
      plutil(call, does);
      for (const path of filesAmong(call.values("-o"))) does.writes(path, { via: "-o" });
    },
  },
  chflags: {
    describe(call, does) {
      for (const path of call.operands.slice(1))
        does.writes(path, { recursive: call.has("-R"), destroys: false });
    },
  },
  xattr: {
    describe(call, does) {
      const skipped = call.has("-w") ? 2 : call.has("-d", "-p") ? 1 : 0;
      for (const path of call.operands.slice(skipped)) {
        if (call.has("-w", "-d", "-c"))
          does.writes(path, { recursive: call.has("-r"), destroys: false });
        else does.lists(path);
      }
    },
  },
  osascript: {
    optionsFirst: true,
    runsCode: true,
    options: { text: "-e, -l, -s" },
    describe: osascript,
  },
};
