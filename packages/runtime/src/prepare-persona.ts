import { dirname, resolve } from "node:path";
import {
  type AccessDiff,
  type CallTally,
  createPolicy,
  type Diagnostic,
  type Launch,
  type Persona,
  type ProgramTable,
  type ToolTable,
} from "@personakit/core";
import {
  NO_PERSONA,
  patternOf,
  type RunLog,
  realPath,
  resolveRoot,
  stateFolder,
} from "@personakit/core/internal";
import { type DiscoveredPersona, findPersona } from "@personakit/discovery";
import { type PromptContext, renderPrompt, toolContext } from "@personakit/templating";
import { gitLogin, grantedVariables, personaEnvironment } from "@personakit/token-scopes";
import { chooseForge, type ForgeChoice, type ForgeOptions } from "./choose-forge.js";
import { sinceTrusted } from "./trust/persona-trust.js";
import { consentError, findWiderOverrides } from "./wider-overrides.js";

/** A yes for this once, a no, or a yes that is remembered until the persona widens. */
type Answer = boolean | "remember";

/**
 * Agrees to a project persona that is wider than the one it shadows: always, or after a look.
 * `sinceTrusted` says how it has widened, if the user trusted an earlier version.
 */
export type Consent =
  | boolean
  | ((
      diff: AccessDiff,
      found: DiscoveredPersona,
      sinceTrusted?: AccessDiff,
    ) => Answer | Promise<Answer>);

/** Where and how a persona is put to work. */
export interface PrepareOptions extends ForgeOptions {
  /** An earlier preflight, whose forge and saved login are kept. */
  readonly checked?: { readonly choice?: ForgeChoice | undefined } | undefined;
  /** Defaults to the working directory. */
  readonly cwd?: string | undefined;
  /** The project root. Defaults to the nearest git repository, else `cwd`. */
  readonly root?: string | undefined;
  /** Defaults to `process.env`. */
  readonly env?: Launch["env"] | undefined;
  /** See `consentTo`. The synchronous functions cannot wait for an answer, and take only `true`. */
  readonly consent?: Consent | undefined;
  /** Replaces the persona's model. */
  readonly model?: string | undefined;
  /** More protected paths. `launchPersona` adds the adapter's. */
  readonly protect?: readonly string[] | undefined;
  /** What more programs do with their arguments, as for `createPolicy`. */
  readonly programs?: ProgramTable | undefined;
  /** Where `max_calls` is counted. Launches that share one are one run. */
  readonly tally?: CallTally | undefined;
  /** Where calls are logged, from `openLog`. Without it, nothing is. */
  readonly log?: RunLog | undefined;
  /** The `host` in the log's records. Defaults to `sdk`. `launchPersona` passes the adapter's name. */
  readonly hostName?: string | undefined;
  /** The host's tool table, for a templated prompt. `launchPersona` passes the adapter's. */
  readonly tools?: ToolTable | undefined;
  /** More variables for a templated prompt. */
  readonly context?: PromptContext | undefined;
  /** Called once for each distinct warning. */
  readonly onWarning?: ((warning: Diagnostic) => void) | undefined;
}

/** The options' folders and environment, with their defaults. */
export function placeOf(options: PrepareOptions): {
  cwd: string;
  root: string;
  env: Launch["env"];
} {
  const cwd = resolve(options.cwd ?? ".");
  return {
    cwd,
    root: resolveRoot(options),
    env: options.env ?? process.env,
  };
}

/** The persona that a name or path leads to. With neither, the user's default. */
export function resolvePersona(
  wanted: string | Persona | undefined,
  options: PrepareOptions,
): Persona {
  if (typeof wanted === "object") return wanted;
  const place = placeOf(options);
  const found = findPersona(wanted, place);
  if (!found) return NO_PERSONA;
  const { consent, programs } = options;
  for (const override of consent === true ? [] : findWiderOverrides(found, place, programs)) {
    const since = sinceTrusted(override, place, programs);
    if (since?.widens !== false) throw consentError(override, found, place.cwd, since);
  }
  return found.persona;
}

/**
 * Finds and compiles a persona, for a host that the caller drives itself. The policy is fixed from
 * here on: later changes to the persona's files do not reach it. Its `env` holds only the forge
 * tokens that the persona declares; `preflight` checks their scopes.
 *
 * @throws PersonaError when the persona is unknown or broken, or needs consent.
 */
export function preparePersona(
  wanted: string | Persona | undefined,
  options: PrepareOptions = {},
): Launch {
  const persona = resolvePersona(wanted, options);
  const { cwd, root, env } = placeOf(options);
  const said = new Set<string>();
  const warn = (warning: Diagnostic): void => {
    if (!said.has(warning.message)) options.onWarning?.(warning);
    said.add(warning.message);
  };
  persona.diagnostics.forEach(warn);
  const { programs, tally } = options;
  const log = options.log?.forPersona(persona, options.hostName ?? "sdk");
  // XDG_STATE_HOME may put the logs, and what the user trusts, where the persona can write.
  const folders = [
    options.log && dirname(options.log.path),
    env.XDG_STATE_HOME && stateFolder(env),
  ];
  const own = folders.flatMap((folder) => (folder ? patternOf(realPath(folder)) : []));
  const protect = own.length > 0 ? [...(options.protect ?? []), ...own] : options.protect;
  const policy = createPolicy(persona, { root, protect, programs, tally, log, onWarning: warn });
  const model = options.model ?? persona.model;
  const withModel = { ...persona, model };
  const route =
    persona.tokenScopes.length > 0
      ? (options.checked?.choice ?? chooseForge(options, root, env))
      : undefined;
  const routed = personaEnvironment(persona, env, route);
  // The log knows the secrets of the user's environment, and a saved login is not among them.
  if (route?.login) options.log?.blankSecretsOf([{ TOKEN: route.login.token() }]);

  return {
    policy,
    model,
    cwd,
    env: routed,
    grantedVariables: grantedVariables(persona, routed, route),
    gitLogin: gitLogin(routed, route),
    systemPrompt(host) {
      if (!persona.template) return persona.prompt;
      const context: PromptContext = {
        ...toolContext(policy, { ...host, table: options.tools }),
        mcp_servers: host.mcpServers ?? [],
        model_id: host.model,
        provider_id: host.provider,
        supports_vision: host.supportsVision ?? false,
        model_variant: host.modelVariant ?? "",
        session_id: host.sessionId ?? "",
        ...options.context,
      };
      const { prompt, diagnostics } = renderPrompt(withModel, { context, root, cwd });
      diagnostics.forEach(warn);
      return prompt;
    },
  };
}
