import { once } from "node:events";
import type { ServerUrl } from "../gateway/types.js";
import { withoutSecrets } from "../http/http-failure.js";
import { Authorizer, usesOAuth } from "./authorizer.js";
import { LoginError, oauthCode } from "./login-error.js";
import { SavedLogin } from "./saved-login.js";
import { REQUEST_MS, secureFetch } from "./secure-fetch.js";

/** Options of `login`. */
export interface LoginOptions {
  /** Gets the address at which the user logs in, to show it. */
  readonly onAddress?: ((address: string) => unknown) | undefined;
  /** Whether to open that address in the user's browser. The default is true. */
  readonly browser?: boolean | undefined;
  /** Keeps a saved login that the server still accepts. */
  readonly ifNeeded?: boolean | undefined;
  /** Ends the wait for the user, which by default lasts ten minutes. */
  readonly signal?: AbortSignal | undefined;
}

/** What `login` did. A login is `not-needed` without OAuth, or with an `Authorization` header. */
export type LoginStatus = "logged-in" | "kept" | "not-needed";

const WAIT_MS = 600_000;
/** A request that starts no session and changes nothing. */
const PING = {
  method: "POST",
  headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
  body: '{"jsonrpc":"2.0","id":0,"method":"ping"}',
};

/**
 * Logs in to a remote server with OAuth, for all of this user's gateways, running ones included.
 *
 * @throws Error that quotes no token, address or reply.
 */
export async function login(server: ServerUrl, options: LoginOptions = {}): Promise<LoginStatus> {
  if (!usesOAuth(server)) return "not-needed";
  try {
    if (options.ifNeeded && (await isAccepted(server))) return "kept";
    return await logIn(server, options);
  } catch (error) {
    throw explain(error);
  }
}

/** Forgets a server's login, and says whether there was one. Its provider is not told. */
export async function logout(server: ServerUrl): Promise<boolean> {
  const saved = new SavedLogin(server);
  if (!saved.read()) return false;
  await saved.update(() => undefined);
  return true;
}

async function ping(server: ServerUrl, send: Authorizer["fetch"]): Promise<Response> {
  const headers = new Headers(server.headers);
  for (const [name, value] of Object.entries(PING.headers)) headers.set(name, value);
  const signal = AbortSignal.timeout(REQUEST_MS);
  // The SDK's own requests follow a redirect within the origin, and so does this one.
  let response = await send(server.url, { ...PING, headers, signal, redirect: "manual" });
  const next = new URL(response.headers.get("location") ?? server.url, server.url);
  if ([307, 308].includes(response.status) && next.origin === new URL(server.url).origin) {
    await response.body?.cancel();
    response = await send(next, { ...PING, headers, signal, redirect: "manual" });
  }
  await response.body?.cancel();
  return response;
}

async function isAccepted(server: ServerUrl): Promise<boolean> {
  if (!new SavedLogin(server).read()?.tokens) return false;
  const authorizer = new Authorizer(server);
  return ping(server, (url, init) => authorizer.fetch(url, init)).then(
    () => true,
    () => false,
  );
}

async function logIn(server: ServerUrl, options: LoginOptions): Promise<LoginStatus> {
  const sdk = await import("@modelcontextprotocol/client");
  const { authorize, issuerOf } = await import("./authorize.js");
  const { listenForCallback } = await import("./callback.js");
  const refusal = await ping(server, fetch);
  if (refusal.status >= 500) throw new LoginError(`HTTP ${refusal.status}. Try again later.`);
  const { resourceMetadataUrl, scope: asked } = sdk.extractWWWAuthenticateParams(refusal);
  const fetchFn = secureFetch(server);
  if (refusal.status !== 401) {
    // A server may want a login for only some of its tools.
    const offer = sdk.discoverOAuthProtectedResourceMetadata(server.url, {}, fetchFn);
    if (!(await offer.catch(() => undefined))) {
      // An open server may answer 400, since the ping has no session.
      if (refusal.ok || refusal.status === 400) return "not-needed";
      throw new LoginError(`HTTP ${refusal.status}, and it offers no login. Check the url.`);
    }
  }
  const discovery = await sdk.discoverOAuthServerInfo(server.url, { resourceMetadataUrl, fetchFn });
  if (!discovery.authorizationServerMetadata && !discovery.resourceMetadata)
    throw new LoginError("It offers no OAuth login. Put its key in the entry's headers.");
  const saved = new SavedLogin(server);
  // This fails now, and not after the user has logged in, if the folder cannot be written.
  const before = await saved.update((login) => login);
  const isMoved = before && before.issuer !== issuerOf(discovery);
  if (isMoved && server.oauth?.clientId) {
    throw new LoginError(
      "It now names another authorization server than the one that knows your client. If that is right, log out first.",
    );
  }
  const scope =
    server.oauth?.scopes?.join(" ") ??
    sdk.computeScopeUnion(isMoved ? undefined : before?.scope, asked);
  const callback = await listenForCallback(server.oauth?.callbackPort);
  try {
    const visit = (address: string) => sendUser(address, callback.answer, options);
    const fresh = await authorize({ server, discovery, scope, callback, visit });
    await saved.update(() => fresh);
    return "logged-in";
  } finally {
    callback.close();
  }
}

async function sendUser<T>(address: string, answer: Promise<T>, options: LoginOptions): Promise<T> {
  const { onAddress, browser = true, signal = AbortSignal.timeout(WAIT_MS) } = options;
  const unfinished = new LoginError("The login was not finished in time. Start it again.");
  if (signal.aborted) throw unfinished;
  const shown = async (): Promise<T> => {
    if (browser) {
      const { default: open } = await import("open");
      await open(address).catch(() => {
        if (!onAddress) throw new LoginError("No browser opens. Show the address with onAddress.");
      });
    }
    await onAddress?.(address);
    return answer;
  };
  return Promise.race([once(signal, "abort").then(() => Promise.reject(unfinished)), shown()]);
}

function explain(error: unknown): Error {
  if (error instanceof LoginError) return error;
  const { name, message } = error as Error;
  const code = oauthCode(error);
  if (code) return new LoginError(`The authorization server refused the login (${code}).`);
  if (name === "IssuerMismatchError")
    return new LoginError("An answer came from another issuer than the server names.");
  if (name === "RegistrationRejectedError")
    return new LoginError(
      "It refused to register a client. Put yours in the entry's oauth.clientId.",
    );
  if (name === "TimeoutError") return new LoginError("It gave no answer in time. Try again later.");
  if (name === "TypeError") return withoutSecrets(error);
  if (message?.startsWith("Protected resource "))
    return new LoginError("Its login is for another address. Use the url that its provider gives.");
  return new LoginError("Its OAuth metadata or tokens are not valid. Tell its provider.");
}
