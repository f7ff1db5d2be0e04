/** The names under which `localhost:PORT` opens a port. */
export const LOCALHOST: readonly string[] = ["localhost", "127.0.0.1", "[::1]"];

const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[::1?\])$/;

/** `URL` leaves these out. */
const USUAL_PORTS: Readonly<Record<string, string>> = {
  "http:": "80",
  "ws:": "80",
  "https:": "443",
  "wss:": "443",
  "ftp:": "21",
};

function parseUrl(url: string): URL | undefined {
  const absolute = /^\s*[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(url) ? url : `http://${url}`;
  return URL.canParse(absolute) ? new URL(absolute) : undefined;
}

/** The host that a URL leads to, as a browser would read it. Undefined if it has none. */
export function hostOf(url: string): string | undefined {
  return parseUrl(url)?.hostname.toLowerCase().replace(/\.+$/, "") || undefined;
}

/** The port that a URL leads to. Undefined when neither it nor its scheme tells. */
export function portOf(url: string): string | undefined {
  const parsed = parseUrl(url);
  return parsed && (parsed.port || USUAL_PORTS[parsed.protocol]);
}

/** Whether a host, in the form that `hostOf` gives, is the machine that the program runs on. */
export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** A host, `*.host` or `*` in the form that `hostOf` gives. Undefined if the text is none of them. */
export function normalizeDomain(text: string): string | undefined {
  const domain = text.trim();
  if (!/^(?:\[[\da-f:.]+\]|[^\s/:@?#,\\]+)$/i.test(domain)) return undefined;
  return hostOf(`http://${domain}`);
}

/** An entry of `allowed_domains`: what `normalizeDomain` takes, or `localhost:PORT`. */
export function normalizeAllowedDomain(text: string): string | undefined {
  const [, name, digits] = /^(.+):(\d{1,5})$/.exec(text.trim()) ?? [];
  if (name === undefined) return normalizeDomain(text);
  const port = Number(digits);
  const isLocal = LOCALHOST.includes(normalizeDomain(name) ?? "");
  return isLocal && port > 0 && port < 65536 ? `localhost:${port}` : undefined;
}
