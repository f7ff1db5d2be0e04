import type { LineEffects, ShellCommand } from "../../../shell/analysis/effects.js";
import type { CheckContext } from "../../checks/check.js";

/** The tool that does the job of each program, and the kind of use that shows that job. */
const SAME_JOB: readonly (readonly [program: RegExp, access: string, tool: string])[] = [
  [/^(?:cat|head|tail|less|more|nl|bat|sed)$/, "read", "Read"],
  [/^(?:[ef]?grep|rg|ag|ack)$/, "read", "Grep"],
  [/^(?:ls|find|tree|fd)$/, "list", "Glob"],
  [/^(?:sed|perl)$/, "write", "Edit"],
  [/^(?:cat|echo|printf|tee|touch)$/, "write", "Write"],
];

/** The host's name for a tool that does what a command would, and that the persona may use for it. */
export function toolInPlaceOf(
  { source, calls }: ShellCommand,
  { files, hosts }: LineEffects,
  { offered }: CheckContext,
): string | undefined {
  const program = calls[0]?.name ?? "";
  if (/^(?:curl|wget)$/.test(program)) {
    const host = hosts.find((each) => each.source === source)?.host;
    return host && offered("WebFetch", [{ url: `https://${host}/` }]);
  }
  const uses = files
    .filter((file) => file.source === source && file.certainty === "known")
    .map(({ use }) => use);
  const writes = uses.filter(({ access }) => access === "write");
  const access = writes[0]?.access ?? uses[0]?.access;
  const [, , tool] = SAME_JOB.find(([name, kind]) => kind === access && name.test(program)) ?? [];
  const inputs = (writes.length > 0 ? writes : uses).map(({ path, cwd }) => ({
    path: path.startsWith("/") ? path : `${cwd}/${path}`,
  }));
  return tool && offered(tool, inputs);
}
