import { hasLimits, type Persona, type Policy } from "@personakit/core";
import { checkAsRun } from "@personakit/core/internal";
import type { Step } from "../model/pipeline.js";
import { textsOf } from "../model/steps.js";
import { fillText, type PlaceholderValues } from "../placeholders/syntax.js";
import type { Findings } from "./findings.js";
import { commandsIn } from "./prompt-commands.js";

const MOST_NAMED = 3;
const WIDTH = 60;
/** A command with a variable counts only if it is refused for a word and for a temporary file. */
const VALUES = ["X", "/tmp/X"];
const VARIABLE = /\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})/g;
/** A prompt that serves several forges spells a command for each. */
const FORGES = Object.entries({
  github: /(?:^|\()gh /,
  gitlab: /(?:^|\()glab /,
  gitea: /(?:^|\()tea /,
  bitbucket: /api\.bitbucket\.org/,
});

/** Warns of the commands that a step's prompt spells and its persona would refuse, or has no token for. */
export function checkPrompt(
  step: Step,
  values: PlaceholderValues,
  policy: Policy,
  findings: Findings,
): void {
  const prompt = fillText(textsOf(step).join("\n"), values);
  const own = values["forge.type"];
  const isForOtherForge = (command: string) =>
    own !== undefined && FORGES.some(([type, sign]) => type !== own && sign.test(command));
  const check = checkAsRun(policy);
  const decide = (command: string, value: string) =>
    check({ tool: "Bash", input: { command: command.replace(VARIABLE, value) }, shell: "bash" });
  const commands = commandsIn(prompt).filter((command) => !isForOtherForge(command));
  const refused = commands.filter((command) =>
    VALUES.every((value) => decide(command, value).verdict !== "allow"),
  );
  const allowed = commands.filter((command) => !refused.includes(command));
  checkToken(step, allowed, policy.persona, findings);
  const [first] = refused;
  if (!first) return;
  const named = refused.slice(0, MOST_NAMED).map(quoted);
  const more = refused.length > MOST_NAMED ? ` and ${refused.length - MOST_NAMED} more` : "";
  const message = `its prompt spells ${named.join(", ")}${more}, which ${policy.persona.name} would refuse. ${oneLine(decide(first, "X").reason)} Change the prompt, or give the step a persona that may do this.`;
  findings.add("warning", "refused-command", message, step);
}

/** A persona with limits gets a forge token only for its scopes. */
function checkToken(step: Step, commands: string[], persona: Persona, findings: Findings): void {
  if (!hasLimits(persona) || persona.tokenScopes.length > 0) return;
  const command = commands.find((each) => FORGES.some(([, sign]) => sign.test(each)));
  if (!command) return;
  const message = `its prompt spells ${quoted(command)}, but ${persona.name} has no token_scopes and so gets no forge token. Give the step a persona that has them, and may reach the forge's host.`;
  findings.add("warning", "no-forge-token", message, step);
}

function quoted(command: string): string {
  const line = oneLine(command);
  return `\`${line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line}\``;
}

const oneLine = (text: string): string => text.replace(/(?:\\\n|\s)+/g, " ");
