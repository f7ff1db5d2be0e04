import type { Word } from "../words.js";
import { scanAwk } from "./awk-script.js";
import type { Does, ProgramCall, ProgramTable } from "./program.js";
import { reportScript } from "./script-effects.js";
import { filesAmong, named } from "./table-parts.js";

const REPORT_FILES: Readonly<Record<string, string>> = {
  "--dump-variables": "awkvars.out",
  "--pretty-print": "awkprof.out",
  "--profile": "awkprof.out",
};

function split(call: ProgramCall): { script: Word; files: readonly Word[] } {
  if (call.has("-e", "-f", "-E"))
    return { script: call.values("-e").join("\n"), files: call.operands };
  return { script: call.operands[0] ?? "", files: call.operands.slice(1) };
}

function awk(call: ProgramCall, does: Does): void {
  const { script, files } = split(call);
  const included = call.values("-i");
  const isInPlace = (library: Word): boolean => /^inplace(?:\.awk)?$/.test(library);
  const inPlace = included.some(isInPlace) || /@include\s*"inplace/.test(script);
  if (!included.every(isInPlace)) does.executes("-i");
  const suffix = [...call.values("-v"), ...files].findLast((word) =>
    /^(?:inplace::suffix|INPLACE_SUFFIX)=/.test(word),
  );
  for (const path of filesAmong(files)) {
    if (/^[A-Za-z_][\w:]*=/.test(path)) continue;
    if (path.startsWith("/inet")) does.runsUnknown("a gawk socket");
    does.reads(path);
    if (inPlace) does.writes(path, { via: "-i" });
    if (inPlace && suffix) does.writes(path + suffix.slice(suffix.indexOf("=") + 1), { via: "-i" });
  }
  for (const { name, value } of call.options) {
    if (Object.hasOwn(REPORT_FILES, name) && value !== "-")
      does.writes(value ?? (REPORT_FILES[name] as string), { via: name });
  }
  // `-W` spells any long option, and the debugger takes commands from the input.
  if (
    call.has("-D") ||
    call.values("-W").some((value) => !/^(?:version|interactive|posix)$/.test(value))
  )
    does.runsUnknown("awk -W or -D");
  reportScript(script, scanAwk, does);
}

/** The awks. */
export const AWK: ProgramTable = named("awk gawk mawk nawk", {
  optionsFirst: true,
  options: {
    text: "-F --field-separator, -v --assign, -e --source",
    codeFile: "-f --file, -E --exec",
    code: "-l --load, -W",
    attachedTarget: "-d --dump-variables, -o --pretty-print, -p --profile",
    "-D --debug": { value: "read", optional: true, executes: true },
    target: "-i --include",
  },
  glue: (call) => !/ENVIRON|SYMTAB/.test(split(call).script),
  describe: awk,
});
