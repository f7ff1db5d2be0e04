import { Trust, unknown } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import { applyPatch } from "../patch-targets.js";
import type { Does, Program, ProgramCall, ProgramTable } from "../program.js";
import { isOn } from "./pathspecs.js";
import { COMMON, MERGING, SIGNING } from "./shared-options.js";

const SEQUENCE: OptionLists = { flag: "--continue, --abort, --skip, --quit" };
const PATCHING: OptionLists = {
  text: "--exclude, --include, -p, -C, --whitespace, --directory",
  flag: "-3 --3way",
};

const PICK: Program = {
  options: [
    SEQUENCE,
    SIGNING,
    {
      flag: "-n --no-commit, -e --edit, -s --signoff",
      text: "-m --mainline, --strategy, -X --strategy-option, --cleanup",
      write: "--output",
    },
  ],
};

function applyPatches(call: ProgramCall, does: Does): void {
  const [strip = "1", folder] = [call.values("-p").at(-1), call.values("--directory").at(-1)];
  for (const patch of call.operands.length > 0 ? call.operands : ["-"])
    applyPatch(patch, strip, does, folder);
}

/** The git commands that bring in the changes of other commits or of patches. */
export const MERGES: ProgramTable = {
  merge: {
    options: [
      MERGING,
      SEQUENCE,
      {
        text: "-m --message, --into-name",
        read: "-F --file",
        flag: "-e --edit",
      },
    ],
  },
  rebase: {
    options: [
      MERGING,
      SEQUENCE,
      {
        text: "--onto, -C, --whitespace, --empty",
        script: "-x --exec",
        attached: "-r --rebase-merges",
        flag: "-i --interactive, -m --merge, -f --force-rebase, -n --no-stat, --root, --autosquash",
      },
    ],
  },
  "cherry-pick": PICK,
  revert: PICK,
  apply: {
    options: [
      COMMON,
      PATCHING,
      {
        flag: "-R --reverse, --check, --cached, --index",
        write: "--build-fake-ancestor",
      },
      { writes: "--unsafe-paths" },
    ],
    operands: ["read"],
    describe(call, does) {
      if (
        !call.has("--check", "--cached", "--stat", "--numstat", "--summary") ||
        call.has("--apply")
      )
        applyPatches(call, does);
      if (call.has("--unsafe-paths")) does.writes(unknown(Trust.wild), { via: "--unsafe-paths" });
    },
  },
  am: {
    options: [
      PATCHING,
      SEQUENCE,
      SIGNING,
      {
        text: "--quoted-cr, --patch-format, --resolvemsg, --empty",
        flag: "-s --signoff, -i --interactive, -n --no-verify",
      },
    ],
    operands: ["read"],
    describe: (call, does) =>
      call.operands.length > 0 || does.input ? applyPatches(call, does) : undefined,
  },
  "merge-file": {
    options: { text: "-L, --marker-size", flag: "-p --stdout" },
    operands: ["read"],
    describe(call, does) {
      if (call.operands[0] && !isOn(call, "--stdout")) does.writes(call.operands[0]);
    },
  },
  mergetool: { options: { code: "-t --tool" } },
};
