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

/** A git remote can choose it, so it reads no variable that may be for a private server. */
const codeberg: Forge = {
  ...forgejo,
  name: "codeberg",
  tokenVariables: ["CODEBERG_TOKEN"],
  tokenPrefixes: ["CODEBERG"],
};

/** The built-in forges, by name. Of two with one host, the first is that host's. */
export const FORGES = Object.freeze({ github, gitlab, gitea, codeberg, forgejo, bitbucket });
