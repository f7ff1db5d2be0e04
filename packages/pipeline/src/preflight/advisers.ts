import { type Persona, parsePersona } from "@personakit/core";

const READER = "---\nname: reader\npermissions: { allowed_tools: [Read, Glob, Grep] }\n---\n";

/**
 * A persona as an adviser of the `worker`. A call must pass each allow list, so it keeps its own
 * limits and can only read. It needs no token, and without a host of its own it takes the worker's.
 */
export function asAdviser(persona: Persona, worker: Persona | undefined): Persona {
  const reading = parsePersona(READER).allow.map(({ rules }) => ({
    key: "a judge's tools",
    rules,
  }));
  const adapter = persona.adapter ?? worker?.adapter;
  return {
    ...persona,
    ...(adapter && { adapter }),
    allow: [...persona.allow, ...reading],
    tokenScopes: [],
  };
}
