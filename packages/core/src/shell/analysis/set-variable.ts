import { isKnown, leastTrust, Trust, trustOf, type Word } from "../words.js";
import { type Context, deeper, type Line } from "./line.js";
import { isHarmless, isInteger, isSensitive } from "./variables.js";
import { checkVariable } from "./zsh/builtins.js";

/** Programs run the value of these as a shell line. */
const HOLDS_SCRIPT =
  /^(?:\w*(?:PAGER|EDITOR|ASKPASS)|VISUAL|BROWSER|GIT_(?:SSH|SSH_COMMAND|EXTERNAL_DIFF|PROXY_COMMAND)|PROMPT_COMMAND|RSYNC_RSH)$/;
/** These define commands, or are expanded again. */
const DEFINES_CODE =
  /^(?:BASH_(?:ALIASES|CMDS|FUNC_.*)|GIT_CONFIG_PARAMETERS)=|^(?:PS\d|BASH_ENV|ENV)=.*[$`]|^GIT_CONFIG_KEY_\d+=(?:alias\.|.*(?:pager|editor|command|monitor))/is;

/** Notes what a variable may hold, and the code that this value may run. */
export function noteVariable(
  line: Line,
  name: string,
  values: readonly Word[],
  source: string,
  context: Context,
): void {
  const trust = values.map(trustOf).reduce(leastTrust, Trust.number);
  line.state.variables.assign(name, trust, values);
  if (isSensitive(name) && !values.every((value) => isHarmless(`${name}=${value}`)))
    line.state.variables.does("change the environment");
  if (context.zsh) checkVariable(line, name, values, source, context);
  if (name === "GLOBIGNORE" || name === "BASHOPTS") line.looseGlobs = true;

  for (const value of values) {
    const setting = `${name}=${value}`;
    const hidden = !isKnown(value) && /^(?:PS\d|BASH_ENV|GIT_CONFIG_KEY_\d+)$/.test(name);
    if (hidden || DEFINES_CODE.test(setting) || (isInteger(name) && trust !== Trust.number)) {
      line.addUnknown(`code that ${name} defines`, source, context);
    } else if (HOLDS_SCRIPT.test(name) && !isHarmless(setting)) {
      if (isKnown(value))
        line.runScript(value, deeper(context, { implied: true, assigned: undefined }));
      else line.addUnknown(`the command in ${name}`, source, context);
    }
  }
}

/** Sets a variable in the shell. A sensitive one counts as a command, which an allow must spell. */
export function setVariable(
  line: Line,
  name: string,
  values: readonly Word[],
  source: string,
  context: Context,
): void {
  noteVariable(line, name, values, source, context);
  if (!isSensitive(name)) return;
  const variables = values
    .map((value) => `${name}=${value}`)
    .filter((setting) => !isHarmless(setting));
  if (variables.length === 0) return;
  line.effects.commands.push({
    source,
    words: [],
    variables,
    calls: [],
    implied: context.implied === true || context.guess === true,
    mayRepeat: false,
    glue: false,
    executes: [],
    hidesOption: false,
  });
}
