import type { Forge } from "./forge.js";
import { FORGES } from "./forges/index.js";

const wordSet = (text: string) => new Set(text.split(/\s+/));

/** Words that say what a token is used for, and name no service. */
const ROLES = wordSet(
  `ACCESS ACTIONS ADMIN AGENT API APP AUTH BOT CI DEV FORGE GIT ISSUE ISSUES MY ONLY ORG PACKAGES PAT
   PERSONAL PR PULLS READ READER READONLY RELEASE REPO REPOS REVIEW REVIEWER RO RW TEST TOKEN TRIAGE
   USER WRITE WRITER`,
);
/** Words that make `GITEA_SONAR_TOKEN` a secret for something else, though it looks like Gitea's. */
const OTHER_USES = wordSet(
  `CIRCLE CIRCLECI CLOUDFLARE DATADOG KEY PASSWORD REGISTRATION RUNNER SECRET SENTRY SONAR WEBHOOK`,
);
const ANY_SERVICE = wordSet("ACCESS API APP AUTH");
const SELF_HOSTED = wordSet("ENTERPRISE GHE GHES");
/** A token with no prefix. Gitea issues these, and so do unrelated services. */
const UNMARKED = /^[\da-f]{40}$/;

function isPublicHost(forge: Forge, host: string): boolean {
  return [forge.host, forge.apiUrl(forge.host)].some(
    (url) => new URL(url).host === new URL(host).host,
  );
}

/** A variable's value without the space around it. */
export function readVariable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return Object.hasOwn(env, name) ? env[name]?.trim() : undefined;
}

/** The variables that usually hold the token for `host`, in order of preference. */
export function usualVariables(forge: Forge, host: string): readonly string[] {
  const own = isPublicHost(forge, host) ? [] : (forge.selfHostedVariables ?? []);
  const { tokenVariables, cloudHosts } = forge;
  return cloudHosts?.test(host) ? [...tokenVariables, ...own] : [...own, ...tokenVariables];
}

/** Whether a variable plainly holds a token of this forge, so that it may be sent without consent. */
export function isTokenOf(forge: Forge, host: string, variable: string, value: string): boolean {
  if (usualVariables(forge, host).includes(variable)) return true;
  const words = variable.toUpperCase().split("_");
  if (isPublicHost(forge, host) && words.some((word) => SELF_HOSTED.has(word))) return false;
  const hasFormat = forge.tokenFormat?.test(value) ?? false;
  if (hasFormat && !UNMARKED.test(value)) return true;

  if (!words.includes("TOKEN") && !words.includes("PAT")) return false;
  const own = forge.tokenPrefixes ?? [];
  const namesForge = words.some((word) => own.includes(word));
  const strange = words.filter(
    (word) => !own.includes(word) && !ROLES.has(word) && !/^[A-Z]?\d*$/.test(word),
  );
  // A hex value in a variable with a generic name could be any service's token.
  const mayBeAnyones = isPublicHost(forge, host) || words.some((word) => ANY_SERVICE.has(word));
  if (strange.length === 0) return namesForge || (hasFormat && !mayBeAnyones);
  return namesForge && hasFormat && !strange.some(namesAnotherUse);
}

function namesAnotherUse(word: string): boolean {
  return (
    OTHER_USES.has(word) ||
    Object.values<Forge>(FORGES).some(({ tokenPrefixes }) => tokenPrefixes?.includes(word))
  );
}
