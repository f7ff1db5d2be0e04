import type { Scope } from "./scope.js";

/** What cannot be shown either way is `unknown`. */
export type ScopeStatus = "satisfied" | "missing" | "unknown";

/** The answer for one scope. A problem's reason says what to add, and where. */
export interface Finding {
  readonly status: ScopeStatus;
  readonly reason: string;
  /** Marks an `unknown` whose token reaches the repository, where the forge cannot show more. */
  readonly unconfirmed?: true;
}

/** A forge's reply. `body` is its JSON, or undefined if it is not JSON. */
export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: unknown;
}

/** Makes requests to a forge with one token, which the caller cannot read. */
export interface Lookup {
  /** The forge's base URL, without a final slash. */
  readonly host: string;
  /** `OWNER/NAME`, if the user named a repository. */
  readonly repo: string | undefined;
  /** For forges that mark a token's kind by its first characters. */
  tokenStartsWith(prefix: string): boolean;
  /**
   * GETs a path below the API's URL, once however often it is asked for. A 401, a rate limit,
   * a redirect, a server error or a timeout rejects; let that through, and it becomes the finding.
   */
  get(path: string): Promise<Reply>;
  /** Like `get`, with no body. Use it only on a path that cannot exist, so that nothing changes. */
  probe(method: "POST" | "DELETE", path: string): Promise<Reply>;
}

/** A forge's own command-line program. */
export interface ForgeCli {
  readonly name: string;
  /** The variables that make it use this host and token. An `undefined` one is removed. */
  variables(host: string, token: string): Record<string, string | undefined>;
  /** The token that it has saved for exactly this host. `ask` runs it, and gives "" on failure. */
  savedToken(host: URL, ask: (args: string[], input?: string) => Promise<string>): Promise<string>;
}

/** A kind of forge. */
export interface Forge {
  readonly name: string;
  /** The base URL of its public instance. */
  readonly host: string;
  /** Where its token usually is, in order of preference. */
  readonly tokenVariables: readonly string[];
  /** Variables for instances other than the public one, where they come first. */
  readonly selfHostedVariables?: readonly string[];
  /** Base URLs of other instances that the forge's makers run, where `tokenVariables` come first. */
  readonly cloudHosts?: RegExp;
  /** Prefixes, such as `GH`, that mark a variable like `GH_BOT_TOKEN` as a token of this forge. */
  readonly tokenPrefixes?: readonly string[];
  /** What its tokens look like. A match may be sent from a variable that lacks those prefixes. */
  readonly tokenFormat?: RegExp;
  readonly cli?: ForgeCli;
  /** The URL of the API of the instance at `host`. */
  apiUrl(host: string): string;
  /** The `Authorization` header. The default is `Bearer TOKEN`. */
  authorization?(token: string): string;
  /** For a forge with no CLI: the variable in which a persona finds that header's value. */
  readonly authorizationVariable?: string;
  /** The user name that git sends with a token. The default is `x-access-token`. */
  gitUser?(token: string): string;
  /** Looks the token up and says whether it covers `scope`. */
  judge(scope: Scope, lookup: Lookup): Promise<Finding>;
}
