import { isKnown } from "../../words.js";
import type { Program } from "../program.js";

/** pytest, with the options of pytest-cov. */
export const PYTEST: Program = {
  syntax: "exact",
  options: {
    text: `-k, -m, -r, -W, -p, -o --override-ini, --maxfail, --tb, --durations, --ignore, --ignore-glob,
      --deselect, --rootdir, --cov-report`,
    read: "-c --config-file, --cov-config",
    write: "--junitxml --junit-xml, --log-file",
    target: "--basetemp",
    attachedTarget: "--debug",
  },
  describe(call, does) {
    for (const word of call.operands) does.reads(word.split("::", 1)[0] as string);
    // `@file` holds more options.
    if (call.args.some((word) => word.startsWith("@"))) does.executes("@");
    // It empties this folder.
    for (const path of call.values("--basetemp"))
      does.writes(path, { recursive: true, via: "--basetemp" });
    call.args.forEach((word, at) => {
      if (!/^--debug(?:=|$)/.test(word)) return;
      const next = /^[^-]/.test(call.args[at + 1] ?? "") ? call.args[at + 1] : undefined;
      does.writes(word.slice("--debug=".length) || (next ?? "pytestdebug.log"), { via: "--debug" });
    });
    for (const report of call.values("--cov-report")) {
      const path = /^(?!term)[^:]*:(.+)/s.exec(report)?.[1];
      if (path) does.writes(path, { via: "--cov-report" });
    }
    for (const setting of call.values("-o")) {
      const [, name = "", value = ""] = /^=?([^=]*)=?(.*)/s.exec(setting) ?? [];
      if (name === "cache_dir" || name === "log_file") does.writes(value, { via: "-o" });
      else if (!isKnown(name) || (name === "addopts" && value !== "")) does.executes("-o");
    }
  },
};
