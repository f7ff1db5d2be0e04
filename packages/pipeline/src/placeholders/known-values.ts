import { chooseForge, type PreflightOptions } from "@personakit/runtime";
import type { Pipeline } from "../model/pipeline.js";
import type { PlaceholderValues } from "./syntax.js";

const PULL_REQUESTS = { pr_term: "Pull Request", pr_command: "pr" };
const GITHUB = { type: "github", cli_tool: "gh", prefix: "gh", ...PULL_REQUESTS };
/** Forgejo and Codeberg speak Gitea's API, and so take its personas. */
const GITEA = { type: "gitea", cli_tool: "tea", prefix: "gt", ...PULL_REQUESTS };
const FORGE_WORDS: Readonly<Record<string, PlaceholderValues>> = {
  github: GITHUB,
  gitlab: {
    type: "gitlab",
    cli_tool: "glab",
    prefix: "gl",
    pr_term: "Merge Request",
    pr_command: "mr",
  },
  gitea: GITEA,
  forgejo: GITEA,
  codeberg: GITEA,
  bitbucket: { type: "bitbucket", cli_tool: "bb", prefix: "bb", ...PULL_REQUESTS },
};

function under(prefix: string, values: PlaceholderValues): PlaceholderValues {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]),
  );
}

/** `pipeline_name` and `project.*`. */
export function projectValues({ name, project }: Pipeline): PlaceholderValues {
  const fallback = { contract_test_command: project.test_command ?? "" };
  return { pipeline_name: name, ...under("project", { ...fallback, ...project }) };
}

/** `forge.*`. When the forge is not known, the values are GitHub's and `doubt` says why. */
export function forgeValues(
  root: string,
  options: PreflightOptions,
): { values: PlaceholderValues; doubt?: string | undefined } {
  const choice = options.checked?.choice ?? chooseForge(options, root, options.env ?? process.env);
  const { forge, repo = "" } = choice;
  const host = choice.host ?? forge?.host ?? "";
  const slash = repo.lastIndexOf("/");
  const values = under("forge", {
    ...(forge ? (FORGE_WORDS[forge.name] ?? { type: forge.name }) : GITHUB),
    host: host.replace(/^\w+:\/\/|\/$/g, ""),
    owner: repo.slice(0, Math.max(slash, 0)),
    repo: repo.slice(slash + 1),
  });
  return { values, doubt: forge ? undefined : choice.doubt };
}
