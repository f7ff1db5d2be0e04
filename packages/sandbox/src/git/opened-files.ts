import { relative, resolve } from "node:path";
import { isWithin } from "@personakit/core/internal";
import type { Block } from "../block.js";
import type { ShimContext } from "../shims/context.js";
import type { GitCall } from "./git-call.js";

/**
 * A few commands open files whatever the index says of them. A search leaves the hidden ones out,
 * and the others are blocked.
 */
export function guardOpenedFiles(call: GitCall, context: ShimContext): Block | undefined {
  const { subcommand, given, place } = call;
  const folder = resolve(place.top, place.prefix);
  const named = given.positionals.map((word) => resolve(folder, word));
  const hiddenIn = (folders: readonly string[]) =>
    context.isolated
      ? []
      : context.existing().hidden.filter((path) => folders.some((each) => isWithin(each, path)));

  if (subcommand === "grep" && given.has("--untracked", "--no-index")) {
    const hidden = hiddenIn([place.top]);
    const pathspecs = hidden.map((path) => `:(literal,exclude)${relative(folder, path)}`);
    if (hidden.length > 0) call.extend([], pathspecs);
    return undefined;
  }
  const comparesFiles =
    subcommand === "diff" &&
    (given.has("--no-index") || named.some((path) => !isWithin(place.top, path)));
  if (!comparesFiles && subcommand !== "blame" && subcommand !== "annotate") return undefined;
  for (const path of comparesFiles ? [...named, ...hiddenIn(named)] : named) {
    const cause = context.whyHidden(path);
    if (cause)
      return {
        call: { tool: "Read", input: { file_path: path } },
        decision: { ...cause, verdict: "deny" },
      };
  }
  return undefined;
}
