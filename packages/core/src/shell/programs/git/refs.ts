import { Trust, type Word } from "../../words.js";
import type { ProgramCall, ProgramTable } from "../program.js";
import { REF_FILTERS } from "./inspecting.js";
import { COMMON, MESSAGE } from "./shared-options.js";

/** `-D` is `-d -f`, and likewise `-M` and `-C`. */
function branchImplies(call: ProgramCall): Word[][] {
  return ["-d", "-m", "-c"].flatMap((option) => {
    const forced = option.toUpperCase();
    if (call.has(forced)) return [[option, "-f", ...call.args]];
    return call.has(option) && call.has("-f") ? [[forced, ...call.args]] : [];
  });
}

/** The git commands that change only refs. */
export const REFS: ProgramTable = {
  branch: {
    options: [
      COMMON,
      REF_FILTERS,
      {
        flag: `-d --delete, -m --move, -c --copy, -f --force, -l --list, -a --all, -r --remotes,
        -i --ignore-case, --show-current, --set-upstream, --unset-upstream`,
        text: "-u --set-upstream-to",
        attached: "-t --track",
      },
    ],
    prints: ({ args }) => (args.join(" ") === "--show-current" ? Trust.plain : undefined),
    implies: branchImplies,
  },
  tag: {
    options: [
      MESSAGE,
      REF_FILTERS,
      {
        flag: `-l --list, -d --delete, -v --verify, -a --annotate, -e --edit, -s --sign, -f --force,
        -i --ignore-case`,
        text: "-u --local-user, --trailer",
        attached: "-n",
      },
    ],
  },
  notes: {
    options: { text: "-m --message, --ref", read: "-F --file", flag: "-f --force" },
  },
  "update-ref": { options: { text: "-m" } },
};
