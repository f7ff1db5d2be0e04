import { join } from "node:path";
import { fetched } from "../../host-kit/test/fetched.mjs";

/** The first version that reports `hook_on_failure_supported`, and the one before it. */
export const [OLDEST, TOO_OLD] = ["2.1.317", "2.1.316"];

/** Another version of Claude Code. */
export function claudeOfVersion(version) {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  return join(fetched(`${name}@${version}`), name, "claude");
}
