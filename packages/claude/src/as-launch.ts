import { resolve } from "node:path";
import {
  createPolicy,
  findProjectRoot,
  type Launch,
  type Persona,
  PersonaError,
  type Policy,
} from "@personakit/core";

/** A launch from `preparePersona` of @personakit/runtime, or what core alone can make. */
export type PersonaSource = Launch | Policy | Persona;

/** Fills in what a plain persona or policy lacks. The given `cwd`, `env` and `model` win. */
export function asLaunch(
  source: PersonaSource,
  { cwd, env, model }: Partial<Pick<Launch, "cwd" | "env" | "model">> = {},
): Launch {
  const launch = "policy" in source ? source : plainLaunch(source, cwd);
  return {
    policy: launch.policy,
    systemPrompt: (host) => launch.systemPrompt(host),
    cwd: resolve(cwd ?? launch.cwd),
    env: env ?? launch.env,
    grantedVariables: launch.grantedVariables,
    gitLogin: launch.gitLogin,
    model: model ?? launch.model,
  };
}

function plainLaunch(source: Policy | Persona, cwd = "."): Launch {
  const isPolicy = "check" in source;
  const policy = isPolicy ? source : createPolicy(source, { root: findProjectRoot(resolve(cwd)) });
  const { name, prompt, template, model, path } = policy.persona;
  if (template) {
    const message = `The prompt of ${name} is a template. Pass the result of preparePersona, from @personakit/runtime, which renders it.`;
    throw PersonaError.of("unrendered-template", message, { file: path });
  }
  return {
    policy,
    model,
    cwd: isPolicy ? policy.root : cwd,
    env: process.env,
    systemPrompt: () => prompt,
  };
}
