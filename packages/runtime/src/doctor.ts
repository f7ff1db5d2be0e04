import {
  type Adapter,
  compileFor,
  type DoctorContext,
  type Examination,
  type Finding,
  formatDiagnostic,
  type Launch,
  PersonaError,
  type SetupPlace,
} from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import { findPersona } from "@personakit/discovery";
import { type AdapterChoice, chooseAdapter, type HostCatalog, namedAdapter } from "./adapters.js";
import { addLogin } from "./add-login.js";
import { chooseForge } from "./choose-forge.js";
import { consentTo } from "./consent.js";
import { lintScopes } from "./preflight.js";
import { type PrepareOptions, placeOf, preparePersona, resolvePersona } from "./prepare-persona.js";
import { reviewSetup } from "./trust/setup-trust.js";

/** Options of `doctor`. An `adapter` is examined in place of the `adapters`. */
export interface DoctorOptions extends PrepareOptions, AdapterChoice {
  /** Node and the script of the `persona` command. A project's hook is run only if it names these. */
  readonly command?: readonly string[] | undefined;
}

/** Examines each adapter's host and what is installed in it, and then the persona. It asks no forge. */
export async function doctor(
  wanted: string | undefined,
  options: DoctorOptions,
): Promise<Finding[]> {
  const place = placeOf(options);
  const adapter =
    typeof options.adapter === "string"
      ? await namedAdapter(options.adapter, options, options.cwd)
      : options.adapter;
  const context: DoctorContext = {
    root: place.root,
    env: place.env,
    command: options.command ?? [],
    findPersonas(nameOrPath) {
      const found = findPersona(nameOrPath, { ...place, cwd: place.root });
      return found ? [found.persona, ...found.shadows.map((each) => each.load())] : [];
    },
  };
  const adapters = adapter ? [adapter] : await allAdapters(options);
  const hosts = await Promise.all(adapters.map((each) => examine(each, context)));
  const findings = hosts.flatMap((host) => host.findings);
  const installed = adapters.filter((_, at) => hosts[at]?.installed).map(({ name }) => name);
  findings.push(...(await examineChoice(installed, adapter ? undefined : options.hosts)));
  findings.push(...examineTrust(adapters, place));
  if (wanted === undefined) return findings;
  return [...findings, ...(await examinePersona(wanted, { ...options, adapter }))];
}

async function allAdapters({ adapters = [], hosts }: AdapterChoice): Promise<Adapter[]> {
  return [...adapters, ...(await Promise.all(hosts?.names.map((name) => hosts.load(name)) ?? []))];
}

/** Says which host a persona gets, unless there is only one that it could be. */
async function examineChoice(installed: string[], catalog?: HostCatalog): Promise<Finding[]> {
  const subject = "hosts";
  const chosen = await catalog?.defaultName().catch((error: PersonaError) => error);
  const problem = typeof chosen === "object" ? chosen.message : undefined;
  if (installed.length === 0) {
    const message = "No host is installed, so run, chat and pipelines cannot start a persona.";
    const cure = `${problem ?? "Install one of those above."}\ncheck, lint, test, exec and mcp need none.`;
    return [{ subject, status: "failed", message, cure }];
  }
  const listed = `Installed: ${installed.join(", ")}.`;
  if (typeof chosen !== "string")
    return problem ? [{ subject, status: "failed", message: listed, cure: problem }] : [];
  const message = `${listed} The default is ${chosen}.`;
  if (!installed.includes(chosen))
    return [{ subject, status: "failed", message, cure: "Install it, or change default_adapter." }];
  return installed.length > 1 ? [{ subject, status: "ok", message }] : [];
}

async function examine(adapter: Adapter, context: DoctorContext): Promise<Examination> {
  const message = "Its adapter has no checks of its own.";
  const findings = [{ subject: adapter.name, status: "warning", message } as const];
  return (await adapter.doctor?.(context)) ?? { installed: true, findings };
}

function examineTrust(adapters: readonly Adapter[], place: SetupPlace): Finding[] {
  const subject = "trust";
  try {
    const items = adapters.flatMap((adapter) => adapter.projectSetup?.(place) ?? []);
    if (items.length === 0) return [];
    const setup = "The project's own hooks, env and MCP servers";
    if (reviewSetup(items, place).every(({ status }) => status === "trusted"))
      return [{ subject, status: "ok", message: `${setup} are trusted.` }];
    const message = `${setup} are not all trusted, so a run asks first or goes on without them.`;
    const cure = 'See them with "persona trust --check". Accept with "persona trust".';
    return [{ subject, status: "warning", message, cure }];
  } catch (error) {
    if (!(error instanceof PersonaError)) throw error;
    const message = "The project's settings cannot be read.";
    return [{ subject, status: "warning", message, cure: error.message }];
  }
}

async function examinePersona(wanted: string, options: DoctorOptions): Promise<Finding[]> {
  const findings: Finding[] = [];
  /** Our errors say what is wrong and how to fix it, so they are the cure. */
  async function step<Value>(subject: string, failure: string, work: () => Value) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      const errors = error.diagnostics.filter(({ severity }) => severity === "error");
      const cure = errors.map((each) => (each.line ? formatDiagnostic(each) : each.message));
      findings.push({ subject, status: "failed", message: failure, cure: cure.join(" ") });
      return undefined;
    }
  }
  const passed = (subject: string, message: string) =>
    findings.push({ subject, status: "ok", message });

  const persona = await step("persona", `${wanted} does not load.`, () =>
    resolvePersona(wanted, { ...options, consent: true }),
  );
  if (!persona) return findings;
  passed("persona", `${persona.name} loads.`);

  if (await step("consent", "It needs your consent.", () => consentTo(wanted, options)))
    passed("consent", "The persona needs no further consent.");

  const launch = await step("token scopes", "They cannot be checked.", async () => {
    const malformed = lintScopes(persona);
    if (malformed.length > 0) throw new PersonaError(malformed);
    if (persona.tokenScopes.length === 0) return preparePersona(persona, options);
    const { root, env } = placeOf(options);
    const choice = await addLogin(chooseForge(options, root, env), [persona], options);
    return preparePersona(persona, { ...options, checked: { choice } });
  });
  if (!launch) return findings;
  if (persona.tokenScopes.length > 0) findings.push(tokenFinding(launch, wanted, options));

  await step("limits", "It would not start.", async () => {
    const adapter = await chooseAdapter(persona, options, options.cwd);
    const { diagnostics = [] } = await compileFor(adapter, launch);
    passed("limits", `On ${adapter.name}, ${persona.name} loses none of its limits.`);
    for (const { file = "limits", message } of diagnostics)
      findings.push({ subject: file, status: "warning", message });
  });
  return findings;
}

/** Only the forge knows a token's scopes, and asking it is left to `persona scopes`. */
function tokenFinding(
  { grantedVariables = [], env, policy }: Launch,
  wanted: string,
  options: DoctorOptions,
): Finding {
  const subject = "token scopes";
  const needs = policy.persona.tokenScopes.join(", ");
  const command = `persona scopes ${quoteWord(wanted)}`;
  if (grantedVariables.some((name) => env[name]?.trim())) {
    const message = `A token is set. The forge was not asked whether it has ${needs}.`;
    return { subject, status: "warning", message, cure: `To ask it, run ${command}` };
  }
  const message = `It needs ${needs}, and would get no token.`;
  const { doubt } = chooseForge(options, policy.root, placeOf(options).env);
  return {
    subject,
    status: "failed",
    message,
    cure: doubt ?? `Set the one that ${command} names.`,
  };
}
