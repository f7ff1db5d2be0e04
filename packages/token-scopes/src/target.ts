import { PersonaError } from "@personakit/core";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** A forge's base URL, if it is safe for a token. Errors omit the URL, which may hold a secret. */
export function parseHost(host: string): string {
  const text = host.includes("://") ? host : `https://${host}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || url.username || url.password || url.search || url.hash) {
    throw PersonaError.of(
      "invalid-host",
      "The forge's host must be a base URL such as https://git.example.com, with no credentials or query.",
    );
  }
  if (url.protocol !== "https:" && !(url.protocol === "http:" && LOOPBACK.test(url.hostname))) {
    throw PersonaError.of(
      "invalid-host",
      "The forge's host must use https, since a token is sent to it. Only loopback may use http.",
    );
  }
  return url.origin + url.pathname.replace(/(?<!\/)\/+$/, "");
}

/** Refuses a repository name that would change the meaning of a URL. GitLab's groups may nest. */
export function parseRepo(repo: string): string {
  const parts = repo.split("/");
  if (parts.length < 2 || !parts.every((part) => /^(?!\.\.?$)[\w.-]+$/.test(part))) {
    throw PersonaError.of("invalid-repo", "Write the repository as OWNER/NAME.");
  }
  return repo;
}
