import { join } from "node:path";
import { createPolicy } from "@personakit/core";
import { builtInRuleSets } from "@personakit/runtime";
import { entries, type GitPlace, git, toText } from "./git.js";
import { entryAt } from "./paths.js";

/**
 * The checkout's ignored files of secrets, such as `.env`. A workspace leaves them out, which is
 * of no use if a step can read the originals. Ignored folders are not searched: they can be huge.
 */
export async function findSecretFiles(place: GitPlace): Promise<string[]> {
  const ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const files = entries(await git(place, ignored))
    .filter((name) => !name.endsWith("/"))
    .map((name) => join(place.cwd, toText(name)));
  const secrets = files.length > 0 && builtInRuleSets().find(({ name }) => name === "secrets");
  if (!secrets) return [];
  const policy = createPolicy(secrets, { root: place.cwd });
  return files.filter(
    (file) => policy.checkPath(file, "read").verdict === "deny" && entryAt(file)?.isFile(),
  );
}
