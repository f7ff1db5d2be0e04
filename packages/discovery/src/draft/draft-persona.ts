import { homedir } from "node:os";
import type { Diagnostic, Persona } from "@personakit/core";
import { Asks } from "./asks.js";
import { type Wanted, wantedRules, writableOf } from "./choose-rules.js";
import { withoutCovered } from "./covered-rules.js";
import { HARD_COMMANDS } from "./hard-to-undo.js";
import { mergeSettings, type Settings, textOf } from "./merge-settings.js";
import type { Needs } from "./needs.js";
import { Observer, withoutFiles } from "./observe.js";
import { type Contents, NewFile, type RuleGroup } from "./persona-file.js";
import { COMMON_TESTS, sampleCall } from "./sample-calls.js";
import type { Draft, DraftOptions, WrittenRule } from "./types.js";

const MAX_RULES = 80;
/** Settings are carried whole, and calls may add this many rules however long those are. */
const MIN_DRAFTED_RULES = 20;
const MAX_NAMED = 8;
const READING = ["Read", "Grep", "Glob"];
const RULE_SETS = ["read-shell", "git-read", "run-tests"];

const PROMPT =
  "Your tools are limited to those that this project's work has needed. If a call is refused, do not disguise it: finish what you can, and say what you need.";

const GROUPS: readonly (readonly [comment: string, rule: RegExp])[] = [
  ["Files", /^(?:Read|Grep|Glob|LS|Write|\w*Edit)\b/],
  ["Git and the forge", /^Bash\((?:git|gh|glab|tea) /],
  ["Other commands", /^Bash\(/],
  ["The web", /^Web/],
  ["Other tools", /^/],
];

/**
 * Drafts a least-privilege persona from the calls that agents made, and from a host's settings.
 * Nothing is written: pass the result to `savePersona`. The same input gives the same text.
 *
 * @throws PersonaError when the name is unfit or taken, or a parent does not load.
 */
export async function draftPersona(name: string, options: DraftOptions = {}): Promise<Draft> {
  const file = new NewFile(name, options);
  const settings = mergeSettings(options.settings ?? []);
  const place = { root: file.scope.root, fs: withoutFiles(options.env?.HOME ?? homedir()) };
  const carried = carriedContents(name, settings, options.extends ?? []);
  const reading = readingRules(settings);
  const given = file.load({ ...carried, allow: [...carried.allow, { rules: reading }] });
  const observer = new Observer(given, place.root, place.fs);
  for await (const call of options.calls ?? []) observer.add(call);

  const { needs } = observer;
  const isNew = createNewTest(given);
  const wanted = wantedRules(needs, (rule) => !observer.isDenied(sampleCall(rule)));
  const isSeen = (rule: string) => wanted.seen.has(rule) || reading.includes(rule);
  // Without their allow for any command, settings would leave no shell at all.
  // An allow such as `python *` never let the commands of the rule sets through.
  const hadAnyCommand = settings.tooWide.some((rule) => /^(?:\*|Bash(?:\(\*\))?)$/.test(rule));
  const ruleSets = RULE_SETS.filter((set) => needs.ruleSets.has(set) || hadAnyCommand);
  const parents = [...new Set([...(options.extends ?? []), ...ruleSets, "secrets"])];
  const asks = new Asks(place);
  const withRules = (rules: readonly string[]): Contents => {
    const asked = rules.filter((rule) => asks.isHard(rule));
    const allowed = rules.filter((rule) => !asked.includes(rule) && isNew(rule)).sort();
    const allow = [...carried.allow, ...groupRules([...reading, ...allowed], isSeen)];
    const withAsks = (more: readonly WrittenRule[]): Contents => {
      const hard = { comment: "Hard to undo", rules: [...new Set([...asked, ...more])] };
      return { ...carried, parents, allow, ask: [...(carried.ask ?? []), hard] };
    };
    const families = allowed.filter((rule) => wanted.families.has(rule));
    const hard = asks.within(file.load(withAsks([])), rulesOf(allow), families);
    return withoutCovered(withAsks(hard), file, place);
  };

  const limit = Math.max(MAX_RULES, countRules(carried) + MIN_DRAFTED_RULES);
  let kept = wanted.ranked.slice(0, limit - countRules(carried));
  let contents = withRules(kept);
  while (countRules(contents) > limit && kept.length > 0) {
    kept = kept.slice(0, -Math.ceil((countRules(contents) - limit) / 2));
    contents = withRules(kept);
  }
  contents = {
    ...contents,
    sandbox: { ...sandboxFor(needs, contents, given), ...settings.sandbox },
    tests: testsFor(kept.filter(isNew), contents),
  };
  const { allow, ask, deny } = file.load(contents);
  const total = new Set([...allow.flatMap(({ rules }) => rules), ...ask, ...deny]).size;
  return {
    path: file.path,
    text: file.text(contents),
    calls: needs.calls,
    rules: { written: countRules(contents), total },
    diagnostics: report(needs, settings, wanted, kept.length, asks),
  };
}

/** The file before any call is read. */
function carriedContents(name: string, settings: Settings, parents: readonly string[]): Contents {
  const carried = (rules: readonly WrittenRule[]) => [{ comment: "From the settings", rules }];
  return {
    description: `The ${name.replaceAll("-", " ")} role, drafted from this project's agent work`,
    parents: [...new Set([...parents, "secrets"])],
    prompt: PROMPT,
    appends: true,
    allow: carried(settings.allow),
    ask: carried(settings.ask),
    deny: carried(settings.deny),
    ignoresCase: settings.ignoresCase,
    sandbox: settings.sandbox,
  };
}

/** The tools for reading. Settings that speak of one decide how far it goes. */
function readingRules({ allow, deny }: Settings): string[] {
  const named = [...allow.map((rule) => textOf(rule).split("(", 1)[0]), ...deny.map(textOf)];
  return READING.filter((tool) => !named.includes(tool));
}

/** Whether a rule adds anything to those that the draft starts with. */
function createNewTest(given: Persona): (rule: string) => boolean {
  const plain = given.allow
    .flatMap(({ rules }) => rules)
    .filter(({ when, except }) => !when && !except);
  const texts = new Set(plain.map(({ text }) => text.replace("(./", "(")));
  return (rule) => !texts.has(rule.replace("(./", "(")) && !texts.has(rule.replace(/\(.*/, ""));
}

function groupRules(rules: readonly string[], isSeen: (rule: string) => boolean): RuleGroup[] {
  const rest = new Set(rules.filter(isSeen));
  return [
    ...GROUPS.map(([comment, shape]) => ({
      comment,
      rules: [...rest].filter((rule) => shape.test(rule) && rest.delete(rule)),
    })),
    { comment: "Not seen, but of the same kinds", rules: rules.filter((rule) => !isSeen(rule)) },
  ];
}

/** Calls do not show what programs reach, so the network is limited only once a line may name a host. */
function sandboxFor(needs: Needs, { allow }: Contents, given: Persona): Record<string, unknown> {
  // The servers that a run starts need no entry, and one would open the user's own.
  const hosts = [...needs.shellHosts.keys(), ...needs.otherHosts.keys()].filter(
    (host) => !(needs.runsCode && host.startsWith("localhost:")),
  );
  const limitsHosts = needs.shellHosts.size > 0 && given.allowedDomains === undefined;
  const writable = writableOf(needs, rulesOf(allow).map(textOf));
  return {
    ...(limitsHosts && { allowed_domains: [...new Set(hosts)].sort() }),
    ...(needs.runsCode && writable.length > 0 && { writable }),
  };
}

function testsFor(drafted: readonly string[], { allow, ask = [], deny = [] }: Contents) {
  const samples = (rules: readonly WrittenRule[]) =>
    rules.flatMap((rule) => (typeof rule === "string" && sampleCall(rule)) || []);
  const telling = samples([...drafted, ...rulesOf(allow)]).filter(
    (call) => !/^(?:Grep|Glob)\(/.test(call),
  );
  return {
    allow: [...telling.slice(0, 4), ...COMMON_TESTS.allow],
    ask: [...HARD_COMMANDS.map(({ call }) => call), ...samples(rulesOf(ask))],
    deny: [...samples(rulesOf(deny)).slice(0, 2), ...COMMON_TESTS.deny],
  };
}

function report(
  { leftOut }: Needs,
  settings: Settings,
  { ranked, seen }: Wanted,
  kept: number,
  asks: Asks,
): Diagnostic[] {
  const calls = (count = 0) => `${count} ${count === 1 ? "call" : "calls"}`;
  const some = (texts: readonly string[]) =>
    texts.slice(0, MAX_NAMED).join(", ") +
    (texts.length > MAX_NAMED ? ` and ${texts.length - MAX_NAMED} more` : "");
  const asked = settings.allow.filter((rule) => asks.isHard(rule)).map(textOf);
  const dropped = ranked
    .slice(kept)
    .filter((rule) => seen.has(rule))
    .map((rule) => `${rule} (${calls(seen.get(rule))})`);
  return [
    ...settings.tooWide.map(
      (rule) =>
        `Left out ${rule} of the settings: it allows any command. Name the commands instead.`,
    ),
    ...settings.withSecrets.map(
      (rule) =>
        `Left out an allow of the settings that seems to hold a secret. To allow any value there, add ${rule}.`,
    ),
    ...(asked.length > 0
      ? [`Hard to undo, and so no longer allowed unasked: ${some(asked)}.`]
      : []),
    ...leftOut.ranked().map((reason) => `Left out ${calls(leftOut.get(reason))}: ${reason}.`),
    ...(dropped.length > 0
      ? [`Left out the least used rules, to keep the file short: ${some(dropped)}.`]
      : []),
  ].map((message) => ({ severity: "warning", code: "left-out", message }));
}

const rulesOf = (groups: readonly RuleGroup[]): WrittenRule[] =>
  groups.flatMap(({ rules }) => rules);

function countRules({ allow, ask = [], deny = [] }: Contents): number {
  return rulesOf([...allow, ...ask, ...deny]).length;
}
