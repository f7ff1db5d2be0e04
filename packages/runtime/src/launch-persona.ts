import { join } from "node:path";
import {
  type Adapter,
  type Borrowed,
  compileFor,
  createTally,
  type Launch,
  type LimitReport,
  type Persona,
  PersonaError,
  type RunEvent,
  type Turn,
} from "@personakit/core";
import { patternOf } from "@personakit/core/internal";
import { type AdapterChoice, chooseAdapter } from "./adapters.js";
import { consentTo } from "./consent.js";
import { type PreflightOptions, preflight } from "./preflight.js";
import { placeOf, preparePersona } from "./prepare-persona.js";
import { type SetupConsent, trustedSetup } from "./trust/setup-trust.js";

/** Options of `launchPersona`. */
export interface LaunchOptions extends PreflightOptions, AdapterChoice {
  /** For hooks, `env` and MCP servers of the project's that the user has not trusted. Without it they are left out. */
  readonly trustSetup?: SetupConsent | undefined;
  /** The project whose trusted setup is used, when `root` is a copy of it. */
  readonly copyOf?: string | undefined;
  /** What that copy uses of the project. */
  readonly borrowed?: Borrowed | undefined;
}

/** A persona on a host that holds all of its limits. Nothing has started yet. */
export interface LaunchedPersona {
  readonly adapter: Adapter;
  readonly launch: Launch;
  /** How the host holds each limit. None is lost. */
  readonly limits: readonly LimitReport[];
  /** Whether its commands see the `borrowed` folders without a copy. */
  readonly mountsBorrowed?: boolean | undefined;
  /** Answers one prompt. Towards `max_calls`, all of a launch's prompts are one run. */
  run(turn: string | Turn): AsyncIterable<RunEvent>;
  /** Opens the host's own interface on this terminal, and resolves to its exit status. */
  open(): Promise<number>;
}

/**
 * Finds a persona by name or path (with neither, the user's default), and compiles it for a host.
 *
 * @throws PersonaError when the persona or the adapter does not load, a limit would be lost, or
 * the preflight refuses (code `scope-missing` or `scope-unknown`).
 */
export async function launchPersona(
  wanted: string | Persona | undefined,
  options: LaunchOptions,
): Promise<LaunchedPersona> {
  const persona = await consentTo(wanted, options);
  const checked = await preflight([persona], options);
  if (!checked.passed) throw new PersonaError(checked.diagnostics);
  for (const diagnostic of checked.diagnostics) options.onWarning?.(diagnostic);
  const adapter = await chooseAdapter(persona, options, options.cwd);
  const place = placeOf(options);
  const { copyOf, trustSetup, onWarning = () => {} } = options;
  const project = copyOf ? { ...place, root: copyOf, cwd: copyOf } : place;
  const setup = await trustedSetup(adapter, project, trustSetup, onWarning);
  options.log?.blankSecretsOf(
    setup.map(({ kind, name, value }) => (kind === "env" ? { [name]: value } : value)),
  );
  const setupFiles = setup
    .flatMap(({ scripts, outputs }) => [...Object.keys(scripts), ...outputs])
    .map((name) => patternOf(join(place.root, name)));
  // File tools reach these through links.
  const originals = options.borrowed?.folders.map(({ original }) => `${patternOf(original)}/**`);
  const protect = [options.protect, adapter.protect, [...new Set(setupFiles)], originals].flatMap(
    (patterns) => patterns ?? [],
  );
  const { tally = createTally() } = options;
  const prepared = preparePersona(persona, {
    ...options,
    protect,
    tally,
    checked,
    tools: adapter.tools,
    hostName: adapter.name,
  });
  const login = adapter.loginVariables?.map((name) => [name, place.env[name]] as const);
  const launch: Launch = {
    ...prepared,
    ...(setup.length > 0 && { setup }),
    ...(options.borrowed && { borrowed: options.borrowed }),
    ...(login && { login: Object.fromEntries(login) }),
  };
  const { limits, diagnostics = [], mountsBorrowed } = await compileFor(adapter, launch);
  for (const diagnostic of diagnostics) options.onWarning?.(diagnostic);
  if (persona.promptMode === "append" && !adapter.appendsPrompt) {
    const message = `The adapter ${adapter.name} does not add to its host's own prompt, so the prompt of ${persona.name} may replace it in spite of \`prompt_mode: append\`.`;
    const file = persona.path;
    options.onWarning?.({ severity: "warning", code: "unsupported-setting", message, file });
  }

  const cannot = (what: string): never => {
    throw PersonaError.of("unsupported", `The adapter ${adapter.name} ${what}.`);
  };
  return {
    adapter,
    launch,
    limits,
    mountsBorrowed,
    run: (turn) =>
      adapter.run?.(launch, typeof turn === "string" ? { prompt: turn } : turn) ??
      cannot("cannot run a prompt"),
    open: async () =>
      adapter.open?.(launch) ?? cannot("has no interface of its own. Give it a prompt with -p"),
  };
}
