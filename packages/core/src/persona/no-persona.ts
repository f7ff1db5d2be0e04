import { deepFreeze } from "./freeze.js";
import type { Persona } from "./persona.js";

/** What `none` and `default` stand for: no prompt and no limits. */
export const NO_PERSONA: Persona = deepFreeze({
  name: "none",
  prompt: "",
  template: false,
  allow: [],
  ask: [],
  deny: [],
  remove: [],
  tokenScopes: [],
  tests: [],
  metadata: {},
  files: [],
  diagnostics: [],
});
