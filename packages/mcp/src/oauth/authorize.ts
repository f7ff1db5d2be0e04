import {
  auth,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import type { ServerUrl } from "../gateway/types.js";
import { ownClient } from "./authorizer.js";
import type { Callback } from "./callback.js";
import { LoginError } from "./login-error.js";
import { type Login, withTokens } from "./saved-login.js";
import { assertSecure, secureFetch } from "./secure-fetch.js";

/** What one login needs. */
interface Authorization {
  readonly server: ServerUrl;
  readonly discovery: OAuthDiscoveryState;
  readonly scope: string | undefined;
  readonly callback: Callback;
  /** Sends the user to an address, and resolves with the query that they come back with. */
  visit(address: string): Promise<URLSearchParams>;
}

/** The authorization server that discovery found. */
export function issuerOf(discovery: OAuthDiscoveryState): string {
  return discovery.authorizationServerMetadata?.issuer ?? discovery.authorizationServerUrl;
}

/** Runs the SDK's authorization code flow in memory, so that a failure leaves the old login whole. */
export async function authorize(authorization: Authorization): Promise<Login> {
  const { server, discovery, callback, visit } = authorization;
  const metadata = discovery.authorizationServerMetadata;
  const issuer = issuerOf(discovery);
  const own = ownClient(server);
  if (!own && metadata && !metadata.registration_endpoint) {
    throw new LoginError(
      "It registers no clients. Register one with its provider, and put its clientId and callbackPort under oauth in the entry.",
    );
  }
  const got: { -readonly [K in keyof Login]?: Login[K] } = {};
  let verifier = "";
  let address = "";
  const provider: OAuthClientProvider = {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: "Personakit",
      redirect_uris: [callback.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    // Its warnings quote replies.
    sdkLogger: { warn() {} },
    state: () => callback.state,
    discoveryState: () => discovery,
    clientInformation: () => (own ? { ...own, issuer } : got.client),
    saveClientInformation: (client) => void Object.assign(got, { client }),
    saveResourceUrl: (resource) => void Object.assign(got, { resource }),
    tokens: () => undefined,
    saveTokens: (tokens) => void Object.assign(got, { tokens }),
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization(url) {
      assertSecure(url, server);
      address = url.href;
      got.scope = url.searchParams.get("scope") ?? undefined;
    },
  };
  const options = {
    serverUrl: server.url,
    scope: authorization.scope,
    fetchFn: secureFetch(server),
  };
  await auth(provider, options);
  const answer = await visit(address);
  const iss = answer.get("iss") ?? undefined;
  // An error from another issuer is not to be believed either.
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata?.issuer,
    issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
  });
  const authorizationCode = answer.get("code");
  if (!authorizationCode) throw new OAuthError(answer.get("error") ?? "invalid_request", "");
  await auth(provider, { ...options, authorizationCode, iss });
  return withTokens({ ...got, issuer, metadata }, got.tokens as OAuthTokens);
}
