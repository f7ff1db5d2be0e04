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

/** Copilot also takes `path`, and splits a string at spaces. It takes a list as it is. */
export function withPathList({ path, paths = path, ...rest }: Fields, cwd: string): Fields {
  if (paths === undefined || paths === null || paths === "") return rest;
  const isSeveral = typeof paths === "string" && !existsSync(resolve(cwd, paths));
  return { ...rest, paths: isSeveral ? paths.trim().split(/\s+/) : [paths].flat() };
}
