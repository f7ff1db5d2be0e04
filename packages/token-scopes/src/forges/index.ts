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

/** A clone's remote can select Codeberg, so it must not get a token meant for a private server. */
const codeberg: Forge = {
  ...forgejo,
  name: "codeberg",
  tokenVariables: ["CODEBERG_TOKEN"],
  tokenPrefixes: ["CODEBERG"],
};

/** The built-in forges, by name. When two share a host, that host selects the first. */
export const FORGES = Object.freeze({ github, gitlab, gitea, codeberg, forgejo, bitbucket });
