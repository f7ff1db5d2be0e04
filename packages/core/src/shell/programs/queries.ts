import { isKnown } from "../words.js";
import type { Does, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, filesAmong, joinPath } from "./table-parts.js";

/** `.env` and `"env"` are a key and a string. */
const JQ_REACHES_OUT = /(?<![.\w"])(?:env|input_filename|import|include|modulemeta)\b|\$\s*ENV\b/;

/** A comment or an interpolation could make code look like a string. */
const withoutStrings = (program: string) =>
  /#|\\/.test(program) ? program : program.replace(/"[^"]*"/g, " ");

/** Keeps the work linear. */
const MAX_FOLDERS = 16;

function jq(call: ProgramCall, does: Does): void {
  const [program = "", ...rest] = call.operands;
  const listed = call.options.flatMap((option) =>
    option.name.endsWith("file") ? (option.rest ?? []) : [],
  );
  // The words after `--args` are values, unless that word is itself a value.
  const [switched] = call.options.filter(({ name }) => name.endsWith("args"));
  const end = switched ? call.args.lastIndexOf(switched.name) : undefined;
  const before = new Set(call.args.slice(0, end));
  const inputs = rest.filter((word) => before.has(word));
  for (const path of filesAmong([...(call.has("-f") ? [program] : []), ...listed, ...inputs]))
    does.reads(path);
  const searched = [...program.matchAll(/\bsearch"?\s*:\s*"([^"]*)"/g)].map(
    ([, path = ""]) => path,
  );
  const folders = ["", ...call.values("-L"), ...searched].slice(0, MAX_FOLDERS);
  for (const [, name] of program.matchAll(/\bimport\s*"([^"]*)"/g))
    for (const folder of folders) does.reads(joinPath(folder, `${name}.json`));
}

const YQ_COMMANDS = ["e", "eval", "ea", "eval-all"];
const YQ_LOADS = /\b(?:str_?|xml_?)?load(?:_?[a-z0-9]{3,6})?\s*\(\s*(?:"([^"\\]*)"\s*\))?/g;

function yq(call: ProgramCall, does: Does): void {
  const words = call.operands.slice(YQ_COMMANDS.includes(call.operands[0] ?? "") ? 1 : 0);
  // The expression may be left out, so the first word is a file if there is one of that name.
  const hasExpression =
    !call.has("--from-file", "--expression") && does.kindOf(words[0] ?? "") !== "file";
  for (const path of filesAmong(words.slice(hasExpression ? 1 : 0))) {
    does.reads(path);
    if (call.has("-i")) does.writes(path, { via: "-i" });
  }
  // The two programs of this name differ on which word is the expression.
  for (const word of call.args)
    for (const [, path] of word.matchAll(YQ_LOADS)) does.reads(path ?? ANY_FILE);
  if (call.has("-s", "--split-exp-file")) does.writes(ANY_FILE, { via: "-s" });
  if (call.has("--security-enable-system-operator")) does.runsUnknown("yq's system operator");
}

/** Programs that query JSON and YAML. */
export const QUERIES: ProgramTable = {
  jq: {
    syntax: "exact",
    options: {
      flag: `-r --raw-output, -c --compact-output, -n --null-input, -s --slurp, -e --exit-status,
        -R --raw-input, -S --sort-keys, -j --join-output, -f --from-file, --args, --jsonargs`,
      text: "--indent, -L --library-path",
      pair: "--arg, --argjson, --slurpfile, --rawfile, --argfile",
      read: "--run-tests",
    },
    glue: ({ operands: [program = ""] }) =>
      isKnown(program.replaceAll("\0", "")) && !JQ_REACHES_OUT.test(withoutStrings(program)),
    describe: jq,
  },
  yq: {
    syntax: "exact",
    // The letters of `-r=false` are not more options.
    normalize: (args) => args.map((word) => word.replace(/^(-[a-zA-Z])=(?:true|false)$/, "$1")),
    options: {
      flag: "-P --prettyPrint, -n --null-input",
      text: `-o --output-format, -p --input-format, -I --indent, --front-matter, --expression,
        --csv-separator, --lua-prefix, --lua-suffix, --properties-separator, --shell-key-separator,
        --xml-attribute-prefix, --xml-content-name, --xml-directive-name, --xml-proc-inst-prefix,
        -w --width, --yml-out-ver --yaml-output-grammar-version`,
      pair: "--arg, --argjson",
      executes: "--security-enable-system-operator",
      "--split-exp-file": { value: "read", writes: true },
      writes: "-i --inplace --in-place",
      target: "-s --split-exp",
      read: "--from-file",
    },
    glue: ({ args }) =>
      args.every(
        (word) =>
          isKnown(word) && !/eval\s*\(|envsubst|strenv/.test(word) && !JQ_REACHES_OUT.test(word),
      ),
    describe: yq,
  },
};
