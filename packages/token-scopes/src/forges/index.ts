import type { Forge } from "../forge.js";
import { bitbucket } from "./bitbucket.js";
import { gitea } from "./gitea.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";

const forgejo: Forge = {
  ...gitea,
  name: "forgejo",
  host: "https://codeberg.org",
  tokenVariables: ["FORGEJO_TOKEN", "GITEA_TOKEN"],
  tokenPrefixes: ["FORGEJO", "GITEA"],
};

const codeberg: Forge = {
  ...forgejo,
  name: "codeberg",
  tokenVariables: ["CODEBERG_TOKEN", ...forgejo.tokenVariables],
  tokenPrefixes: ["CODEBERG"],
};

/** The built-in forges, by name. */
export const FORGES = Object.freeze({ github, gitlab, gitea, forgejo, codeberg, bitbucket });
