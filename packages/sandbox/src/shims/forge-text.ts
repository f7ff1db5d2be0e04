import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { quoteWord } from "@personakit/core/internal";
import { type Block, refuse } from "../block.js";
import { showCommand } from "./command-rules.js";
import type { ShimContext } from "./context.js";
import { quoteWords, type ShimCall } from "./shim-call.js";

/** The programs whose text is looked at before it is posted. */
export const FORGE_CLIENTS = ["gh", "glab", "tea"];

/** These commands and headers are meant to take a token. */
const STORES_TOKENS = /^(?:auth|config|logins?|secret|var|variable)$/;
const LOGIN_HEADER = /^(?:-H=?|--header=)?(?:authorization|private-token|job-token):[^\n]*$/i;
/** A shorter value could be part of a text by chance. */
const MIN_TOKEN_LENGTH = 12;
/** GitLab runs such a line in a comment or a description. */
const QUICK_ACTION = /(?:^|^-[md]|^--[\w-]+=)\/(merge|approve|close|reopen)(?=\s|$)/gim;

/**
 * Holds what a forge's client would post. It gives the call's block, or else the shim's last step.
 * A body that only mentions `$GH_TOKEN` in double quotes holds the token by the time it gets here.
 */
export async function checkForgeText(
  call: ShimCall,
  { policy, scratch, forgeToken = "" }: ShimContext,
): Promise<Block | string> {
  const [program = "", group = ""] = call.words;
  if (!FORGE_CLIENTS.includes(program) || STORES_TOKENS.test(group)) return "";
  const texts = call.words.slice(1).filter((word) => !LOGIN_HEADER.test(word));
  // The other words may hold the token, and a block is logged.
  const command = showCommand(
    call.words.slice(0, 3).map((word) => word.replaceAll(forgeToken, "…")),
  );
  const block = (rule: string | null, effect: string, hint: string) =>
    refuse({ tool: "Bash", input: { command } }, rule, `\`${command}\` would ${effect}.`, hint);

  const isOnItem = program === "glab" && /^(?:mr|issue|incident)$/.test(group);
  for (const [, verb = ""] of isOnItem ? texts.join("\n").matchAll(QUICK_ACTION) : []) {
    const same = `glab ${group} ${verb.toLowerCase()}`;
    const { verdict, rule } = policy.check({ tool: "Bash", input: { command: `${same} 1` } });
    if (verdict === "allow") continue;
    const effect = `run the quick action /${verb}, and the persona may not run \`${same}\``;
    return block(rule, effect, "Start no line of the text with a slash command.");
  }

  if (forgeToken.length < MIN_TOKEN_LENGTH) return "";
  // `--input=file`, `-Ffile`, `body=@file` and `file#label` name files too.
  const names = texts
    .filter((word) => !word.includes("\n"))
    .flatMap((word) => [word, word.replace(/^(?:-F|.*?=@?|@)/, "")].map(withoutLabel));
  const input = names.includes("-") ? join(scratch, randomUUID()) : undefined;
  const saved = input && quoteWord(input);
  if (saved) await call.run(`cat > ${saved}`);
  const files = quoteWords([...new Set(names), ...(input ? [input] : [])]);
  const search = `printf '%s\\n' ${quoteWord(forgeToken)} | grep -qFf - -- "$pk_file"`;
  const holdsToken =
    texts.some((word) => word.includes(forgeToken)) ||
    (await call.query(`for pk_file in ${files}; do [[ -f $pk_file ]] && ${search} && echo; done`))
      .text !== "";
  if (!holdsToken) return saved ? `exec < ${saved}; rm -f ${saved}` : "";
  const hint = "Put text that names a variable in single quotes, or in a quoted here-document.";
  return block("token_scopes", "post the persona's own token", hint);
}

const withoutLabel = (name: string): string => name.replace(/#.*/, "");
