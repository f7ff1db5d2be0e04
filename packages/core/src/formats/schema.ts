import * as v from "valibot";

// Each message completes the sentence "`key` must be …".
const text = v.string("text. Put it in quotes");
const label = v.pipe(
  v.string("a name. Put it in quotes"),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: \p{Cc} would cost start-up time
  v.regex(/^[^\x00-\x1f\x7f-\x9f\s][^\x00-\x1f\x7f-\x9f]*$/, "a name on one line"),
);
const flag = v.boolean("true or false");
const list = v.union(
  [v.string(), v.array(v.string())],
  'a list such as [Read, "Bash(git log*)"], or [] for none. Put an entry that holds ": " in quotes',
);
/** Kept as metadata. It is not searched for misplaced limits, as it has keys of its own. */
const opaque = v.optional(v.any());
/** Kept as metadata. */
const extra = v.optional(v.unknown());

const paths = v.union(
  [v.string(), v.array(v.string())],
  'a list of paths such as [package.json, "**/*.snap"]. Put ~ alone, or a number, in quotes',
);

/** A rule as a mapping. `readConditions` checks `when`. */
export const longRuleSchema = v.strictObject({
  rule: v.string('a rule such as "Read(docs/**)"'),
  when: opaque,
  except: v.optional(paths),
  max_calls: v.optional(
    v.pipe(
      v.number("a whole number"),
      v.integer("a whole number"),
      v.minValue(1, "1 or more. To allow no calls, remove the rule"),
    ),
  ),
  reason: v.nullish(text),
});

/** The long form is checked apart, which gives better messages than a union does. */
const rules = v.union(
  [v.string(), v.array(v.union([v.string(), v.looseObject({ rule: v.unknown() })]))],
  'a list such as [Read, "Bash(git log*)"], or [] for none. Put an entry that holds ": " in quotes, and start the long form with "- rule: "',
);

const permissions = v.strictObject({
  allowed_tools: v.optional(rules),
  ask: v.optional(rules),
  deny: v.optional(rules),
  ignore_case: v.optional(flag),
});

const sandbox = v.strictObject({
  allowed_domains: v.optional(list),
  writable: v.optional(paths),
  readable: v.optional(paths),
  stand_ins: v.optional(v.record(v.string(), v.string("the path of the file to show instead"))),
  env: v.optional(
    v.strictObject({
      pass: v.optional(
        v.union([v.string(), v.array(v.string())], 'a list of names such as [DATABASE_URL, "PG*"]'),
      ),
      set: v.optional(
        v.record(
          v.string(),
          v.union(
            [v.string(), v.number(), v.boolean()],
            'text, a number, true or false. Write "" for an empty value',
          ),
        ),
      ),
    }),
  ),
});

const mewBlock = v.looseObject({
  model: v.nullish(label),
  tools: v.optional(list),
  tools_deny: v.optional(list),
  skills: v.nullish(list),
  template: v.optional(flag),
  transitions: v.optional(v.strictObject({ allowed: v.optional(list), confirm: v.optional(flag) })),
  color: extra,
  fallback_models: extra,
  autonomous_hint: extra,
});

/** The keys of a persona: the frontmatter of a Markdown file, or an entry of `personas`. */
export const personaSchema = v.looseObject({
  name: v.nullish(label),
  description: v.nullish(text),
  extends: v.optional(
    v.union(
      [label, v.pipe(v.array(label), v.minLength(1, "a name or a list of names, or left out"))],
      "a name, or a list of names such as [git-read, secrets]",
    ),
  ),
  model: v.nullish(label),
  temperature: v.nullish(v.number("a number")),
  adapter: v.nullish(label),
  template: v.optional(flag),
  prompt: v.nullish(text),
  prompt_mode: v.optional(v.picklist(["append", "replace"], "append or replace")),
  system_prompt_file: v.optional(label),

  mew: v.optional(mewBlock),
  polytoken: v.optional(mewBlock),
  toolFilter: v.optional(
    v.strictObject({
      preset: v.optional(v.picklist(["all", "readonly", "none"], "all, readonly or none")),
      include: v.optional(list),
      exclude: v.optional(list),
      fallback: v.optional(v.literal("all", "all, or left out")),
    }),
  ),
  permissions: v.optional(permissions),
  sandbox: v.optional(sandbox),
  skills: v.nullish(list),
  token_scopes: v.optional(list),
  tools: v.optional(list),
  disallowedTools: v.optional(list),
  permissionMode: v.optional(
    v.picklist(
      ["default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"],
      "default, manual, acceptEdits, auto, dontAsk, bypassPermissions or plan",
    ),
  ),

  tests: v.optional(
    v.strictObject({ allow: v.optional(list), ask: v.optional(list), deny: v.optional(list) }),
  ),
  pipelines: opaque,
  hooks: extra,
  mcpServers: opaque,
  color: extra,
  mode: extra,
  memory: extra,
  maxTurns: v.optional(
    v.pipe(v.number("a whole number"), v.integer("a whole number"), v.minValue(1, "1 or more")),
  ),
});

/** A Wave manifest or a Working Mind pack. Each persona is checked apart, when it is loaded. */
export const manifestSchema = v.looseObject({
  personas: v.optional(v.record(v.string(), v.any())),
  adapters: v.optional(
    v.record(
      v.string(),
      v.looseObject({
        default_permissions: v.optional(permissions),
        tier_models: v.optional(v.record(v.string(), text)),
      }),
    ),
  ),
  runtime: v.optional(
    v.looseObject({
      sandbox: v.optional(
        v.looseObject({
          enabled: v.optional(flag),
          backend: v.optional(text),
          default_allowed_domains: v.optional(list),
        }),
      ),
    }),
  ),
  name: extra,
  description: extra,
  prompt: extra,
  metadata: opaque,
  project: opaque,
  pipelines: opaque,
  skills: opaque,
  hooks: opaque,
  server: opaque,
  mcpServers: opaque,
  commands: opaque,
  settings: opaque,
  curation: opaque,
});

/** A persona's keys, once checked. */
export type PersonaKeys = v.InferOutput<typeof personaSchema>;
/** A manifest's keys, once checked. */
export type ManifestKeys = v.InferOutput<typeof manifestSchema>;
