import { capabilitiesOf, type Policy } from "@personakit/core";
import { fail } from "../template-error.js";

/** A fragment file that is about to be read. Paths are absolute and free of links. */
export interface FragmentRead {
  readonly file: string;
  /** Whether it lies in a folder that is the persona's alone. */
  readonly own: boolean;
  /** The fragment files that led to it. */
  readonly through: readonly string[];
}

/**
 * Keeps a prompt from showing what its persona may not read. Fragments are read anew each turn, so
 * a model that can change one could otherwise name any file in it.
 */
export function holdToReadLimits(policy: Policy, { file, own, through }: FragmentRead): void {
  const { verdict, rule } = policy.checkPath(file, "read");
  // Only a deny that names paths counts. Removing the Read tool marks no file as secret.
  if (!own && verdict !== "allow" && /\((?!\*\))/.test(rule ?? "")) {
    fail(`${rule} covers ${file}. Move the fragment, or narrow the rule`);
  }
  const open = through.find((path) => policy.checkPath(path, "write").verdict !== "deny");
  if (open === undefined || capabilitiesOf(policy.persona).write === "deny") return;
  if (policy.check({ tool: "Read", input: { file_path: file } }).verdict !== "allow") {
    fail(
      `The persona may not read ${file}, and could have named it in ${open}. Transclude it from the prompt itself, or allow Read of it`,
    );
  }
}
