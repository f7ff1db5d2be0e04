import { findProgram, realPath } from "@personakit/core/internal";
import type { Fields, HookAnswer, HostSession } from "@personakit/host-kit";
import { TOOLS } from "./tools.js";

const WHOLE_FOLDER = "search_file_content";
const HOST = { table: TOOLS };

/** Gemini CLI takes ripgrep only from these folders. Its other searches can leave nothing out. */
const SYSTEM_PROGRAM = /^(?:\/usr|\/usr\/local|\/opt\/homebrew)?\/(?:s?bin|Cellar)\//;

/** Decides a `grep_search`. It takes one glob, so the denied files' may replace the model's. */
export async function decideSearch(session: HostSession, input: Fields): Promise<HookAnswer> {
  const { policy, cwd } = session.launch;
  const ripgrep = findProgram("rg", { root: policy.root, env: session.place.env });
  if (!ripgrep || !SYSTEM_PROGRAM.test(realPath(ripgrep)))
    return session.decide({ tool: WHOLE_FOLDER, input });

  const answer = await session.decide({ tool: "grep_search", input });
  if (answer.verdict === "deny" || answer.input.include_pattern === input.include_pattern)
    return answer;
  const own = String(input.include_pattern ?? "");
  if (own && policy.check({ tool: WHOLE_FOLDER, input, cwd, host: HOST }).verdict === "allow")
    return { ...answer, input };
  const exclusions = String(answer.input.include_pattern).slice(own.length).trim().split(" ");
  const names = exclusions.map((glob) => glob.replace("!**/", ""));
  return { ...answer, input: { ...input, include_pattern: `!**/{${names.join(",")}}` } };
}
