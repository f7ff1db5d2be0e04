import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Fields, HostSession } from "@personakit/host-kit";

/** Starts a list of globs. If the list is not split, it matches no file. */
const LIST = "personakit-globs";

/** `--glob "LIST a b"` becomes `--glob !.git --glob a --glob b`, for the ripgrep that Copilot brings. */
const RIPGREP = `#!/bin/sh
for rg in "$COPILOT_CLI_RESOLVED_DIST_DIR"/ripgrep/bin/*/rg; do break; done
set -f
previous=
for word do
  shift
  case $previous$word in
    "--glob${LIST} "*)
      set -- "$@" '!.git'
      for glob in \${word#* }; do set -- "$@" --glob "$glob"; done ;;
    *) set -- "$@" "$word" ;;
  esac
  previous=$word
done
exec "$rg" "$@"
`;

/** Copilot gives ripgrep one glob, and leaving denied files out takes several. This `rg` splits them. */
export function writeRipgrep({ folder }: HostSession): string {
  return folder.write("programs/rg", RIPGREP, { executable: true });
}

/** Several globs, in the form that our `rg` splits. */
export const globList = (globs: unknown): string => `${LIST} ${globs}`;

/** Copilot also takes `path`. It splits a path that does not exist at spaces, in a list too. */
export function withPathList({ path, paths = path, ...rest }: Fields, cwd: string): Fields {
  const split = (each: unknown) =>
    typeof each === "string" && !existsSync(resolve(cwd, each))
      ? (each.match(/[^\s\x85]+/g) ?? [])
      : [each];
  const list = [paths || []].flat().flatMap(split);
  return list.length > 0 ? { ...rest, paths: list } : rest;
}
