import type { OAuthClientInformationMixed } from "@modelcontextprotocol/client";
import type { ServerUrl } from "../gateway/types.js";
import { LoginError, oauthCode } from "./login-error.js";
import { type Login, SavedLogin, withTokens } from "./saved-login.js";
import { secureFetch } from "./secure-fetch.js";

const REFUSALS = ["invalid_grant", "invalid_client", "unauthorized_client"];
/** A shorter token could be ordinary text. */
const MIN_HIDDEN_LENGTH = 16;
/** A slow call can be answered after its token was replaced. */
const TOKENS_HIDDEN = 8;

/** Whether a server's entry leaves its `Authorization` header to us. */
export function usesOAuth({ headers = {} }: ServerUrl): boolean {
  return !Object.keys(headers).some((name) => name.toLowerCase() === "authorization");
}

/** The client that a server's entry names, if any. */
export function ownClient({ oauth }: ServerUrl): OAuthClientInformationMixed | undefined {
  if (!oauth?.clientId) return undefined;
  return { client_id: oauth.clientId, client_secret: oauth.clientSecret };
}

/** Sends one server's requests with its saved login, and renews that. It never asks the user. */
export class Authorizer {
  readonly #server: ServerUrl;
  readonly #saved: SavedLogin;
  #sent: readonly string[] = [];
  #renewing: Promise<Login | undefined> | undefined;

  constructor(server: ServerUrl) {
    this.#server = server;
    this.#saved = new SavedLogin(server);
  }

  /** Like `fetch`. It reads the file each time, so that a login or a logout counts at once. */
  async fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    const saved = this.#saved.read();
    const isDue = saved?.tokens?.refresh_token && Date.now() >= (saved.renewAt ?? Infinity);
    const login = isDue ? await this.#renew(saved) : saved;
    let response = await this.#send(url, init, login);
    if (response.status === 401 && login?.tokens && !isDue) {
      await response.body?.cancel();
      response = await this.#send(url, init, await this.#renew(login));
    }
    if (response.status !== 401 && response.status !== 403) return response;
    const problem = await this.#explain(response, login);
    if (!problem) return response;
    await response.body?.cancel();
    throw this.#needsLogin(problem);
  }

  /** A message without the tokens that were sent, which a server may repeat. */
  hideTokens<T>(message: T): T {
    if (this.#sent.length === 0) return message;
    const text = JSON.stringify(message);
    const hidden = this.#sent.reduce((rest, token) => rest.replaceAll(token, "[token]"), text);
    return hidden === text ? message : JSON.parse(hidden);
  }

  #send(url: string | URL, init: RequestInit | undefined, login?: Login): Promise<Response> {
    const token = login?.tokens?.access_token;
    if (!token) return fetch(url, init);
    if (token.length >= MIN_HIDDEN_LENGTH && !this.#sent.includes(token))
      this.#sent = [token, ...this.#sent].slice(0, TOKENS_HIDDEN);
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${token}`);
    return fetch(url, { ...init, headers });
  }

  /** Why a refusal calls for a login, if it does. */
  async #explain(response: Response, login: Login | undefined): Promise<string | undefined> {
    const sdk = await import("@modelcontextprotocol/client");
    const { error, scope, resourceMetadataUrl } = sdk.extractWWWAuthenticateParams(response);
    const { headers = {}, oauth } = this.#server;
    if (response.status === 401) {
      if (login) return "Its login has ended.";
      const mayUseKey = Object.keys(headers).length > 0 && !oauth && !resourceMetadataUrl;
      return mayUseKey ? undefined : "It needs a login.";
    }
    if (error !== "insufficient_scope" || !login) return undefined;
    if (oauth?.scopes) return "This needs a scope that its entry does not list. Add that first.";
    await this.#saved.update(
      (now) => now && { ...now, scope: sdk.computeScopeUnion(now.scope, scope) },
    );
    return "This needs a login with more access.";
  }

  /** A refresh token may work only once, so whoever comes second takes the result of the first. */
  #renew(used: Login): Promise<Login | undefined> {
    const isSame = (now: Login): boolean =>
      now.tokens?.access_token === used.tokens?.access_token && now.renewAt === used.renewAt;
    this.#renewing ??= this.#saved
      .update((now) => (now && isSame(now) ? this.#refresh(now) : now))
      .finally(() => {
        this.#renewing = undefined;
      });
    return this.#renewing;
  }

  async #refresh(login: Login): Promise<Login> {
    const { issuer, metadata, resource } = login;
    const refreshToken = login.tokens?.refresh_token;
    const clientInformation = ownClient(this.#server) ?? login.client;
    if (!refreshToken || !clientInformation) return login;
    const { refreshAuthorization } = await import("@modelcontextprotocol/client");
    try {
      const fetchFn = secureFetch(this.#server);
      const request = { metadata, clientInformation, refreshToken, resource, fetchFn };
      return withTokens(login, await refreshAuthorization(issuer, request));
    } catch (error) {
      const code = oauthCode(error) ?? "no answer";
      if (REFUSALS.includes(code)) return { ...login, tokens: undefined };
      throw this.#needsLogin(
        `Its login could not be renewed (${code}). Try again, or log in anew.`,
      );
    }
  }

  #needsLogin(problem: string): LoginError {
    const { loginCommand } = this.#server;
    const cure = loginCommand
      ? `To log in, run \`${loginCommand}\` in a terminal.`
      : "To log in, run `persona login --config FILE`, or call login() of @personakit/mcp.";
    return new LoginError(`${problem} ${cure}`);
  }
}
