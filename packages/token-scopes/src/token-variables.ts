import type { Forge } from "./forge.js";
import { FORGES } from "./forges/index.js";

/** Words that make `GITHUB_NPM_TOKEN` or `GITLAB_RUNNER_TOKEN` a secret for something else. */
const OTHER_USES = new Set(
  `ANTHROPIC AWS AZURE CLAUDE CLOUDFLARE CODECOV DEPLOY DISCORD DOCKER DOCKERHUB ENTERPRISE GCP GHE
   GHES GOOGLE JIRA JOB KEY NPM OIDC OPENAI PASSWORD PYPI REFRESH RUNNER SECRET SENTRY SLACK SONAR
   TELEGRAM TRIGGER VAULT VERCEL WEBHOOK`.split(/\s+/),
);

/** The variables that usually hold the token for `host`, in order of preference. */
export function usualVariables(forge: Forge, host: string): readonly string[] {
  const isPublic = [forge.host, forge.apiUrl(forge.host)].some(
    (url) => new URL(url).host === new URL(host).host,
  );
  return [...(isPublic ? [] : (forge.selfHostedVariables ?? [])), ...forge.tokenVariables];
}

/** Whether a name starts with the forge's prefix, says TOKEN or PAT, and points nowhere else. */
export function namesTokenOf(forge: Forge, variable: string): boolean {
  const [prefix = "", ...words] = variable.split("_");
  const own = forge.tokenPrefixes ?? [];
  const isForeign = (word: string) =>
    OTHER_USES.has(word) ||
    (!own.includes(word) &&
      Object.values<Forge>(FORGES).some(({ tokenPrefixes }) => tokenPrefixes?.includes(word)));
  return (
    own.includes(prefix) &&
    words.some((word) => word === "TOKEN" || word === "PAT") &&
    !words.some((word) => isForeign(word.toUpperCase()))
  );
}
