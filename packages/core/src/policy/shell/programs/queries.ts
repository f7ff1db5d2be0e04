import { isKnown, type Word } from "../words.js";
import { listOptions } from "./option-lists.js";
import type { Does, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, filesAmong } from "./table-parts.js";

/** `.env` and `"env"` are a key and a string. */
const JQ_REACHES_OUT = /(?<![.\w"])(?:env|input_filename|import|include|modulemeta)\b|\$\s*ENV\b/;

function jq(call: ProgramCall, does: Does): void {
  const [program = "", ...rest] = call.operands;
  const listed = call.options.flatMap((option) =>
    option.name.endsWith("file") ? (option.rest ?? []) : [],
  );
  // The words after `--args` are values.
  const end = call.args.findIndex((word) => word === "--args" || word === "--jsonargs");
  const before = new Set(end < 0 ? call.args : call.args.slice(0, end));
  const inputs = rest.filter((word) => before.has(word));
  for (const path of filesAmong([...(call.has("-f") ? [program] : []), ...listed, ...inputs]))
    does.reads(path);
  for (const [, name] of program.matchAll(/\bimport\s*"([^"]*)"/g)) does.reads(`${name}.json`);
}

const YQ_COMMANDS = ["e", "eval", "ea", "eval-all"];

function yq(call: ProgramCall, does: Does): void {
  const words = call.operands.slice(YQ_COMMANDS.includes(call.operands[0] ?? "") ? 1 : 0);
  // The expression may be left out, so the first word is a file if there is one of that name.
  const hasExpression =
    !call.has("--from-file", "--expression") && does.kindOf(words[0] ?? "") !== "file";
  for (const path of filesAmong(words.slice(hasExpression ? 1 : 0))) {
    does.reads(path);
    if (call.has("-i")) does.writes(path, { via: "-i" });
  }
  const expression: Word = (hasExpression ? words[0] : call.values("--expression").at(-1)) ?? "";
  for (const [, path] of expression.matchAll(
    /\b(?:str)?load(?:_?[a-z0-9]{3,6})?\((?:"([^"\\]*)"\))?/g,
  ))
    does.reads(path ?? ANY_FILE);
  if (call.has("-s")) does.writes(ANY_FILE, { via: "-s" });
}

/** Programs that query JSON and YAML. */
export const QUERIES: ProgramTable = {
  jq: {
    syntax: "exact",
    options: listOptions({
      flag: `-r --raw-output, -c --compact-output, -n --null-input, -s --slurp, -e --exit-status,
        -R --raw-input, -S --sort-keys, -j --join-output, -f --from-file, --args, --jsonargs`,
      text: "--indent, -L --library-path",
      pair: "--arg, --argjson, --slurpfile, --rawfile, --argfile",
      "--run-tests": "read",
    }),
    glue: ({ operands: [program = ""] }) =>
      isKnown(program.replaceAll("\0", "")) && !JQ_REACHES_OUT.test(program),
    describe: jq,
  },
  yq: {
    syntax: "exact",
    options: listOptions({
      flag: "-P --prettyPrint, -n --null-input",
      text: "-o --output-format, -p --input-format, -I --indent, --front-matter, --expression",
      "-i --inplace --in-place": { writes: true },
      "-s --split-exp": { value: "text", writes: true },
      "--from-file": "read",
    }),
    glue: ({ args }) =>
      args.every(
        (word) =>
          isKnown(word) && !/eval\(|envsubst|strenv/.test(word) && !JQ_REACHES_OUT.test(word),
      ),
    describe: yq,
  },
};
