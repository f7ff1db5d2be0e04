import type { Adapter, Diagnostic, SetupItem, SetupPlace } from "@personakit/core";
import { digestOf, readTrust, type TrustedItem, updateTrust } from "./trust-store.js";

/** How something stands against what the user has trusted. */
export type TrustStatus = "trusted" | "new" | "changed";

/** A hook, variable or server of the project, as the user is shown it. */
export interface SetupReview extends Pick<SetupItem, "kind" | "name" | "text" | "file"> {
  readonly status: TrustStatus;
  /** The project's files that it runs. */
  readonly scripts: readonly string[];
  /** Those of them that differ from what was trusted. */
  readonly changedScripts: readonly string[];
}

/** Trusts a project's hooks, `env` and MCP servers: for one launch, or by an answer that is remembered. */
export type SetupConsent =
  boolean | ((setup: readonly SetupReview[]) => boolean | undefined | Promise<boolean | undefined>);

const MAX_NAMED = 8;

function recordOf({ kind, name, folder, value, scripts }: SetupItem): TrustedItem {
  return { label: `${kind} ${name}`, folder, digest: digestOf(value), scripts };
}

/** Compares each item with what the user has trusted. */
export function reviewSetup(items: readonly SetupItem[], place: SetupPlace): SetupReview[] {
  const known = items.length > 0 ? readTrust(place).items : [];
  return items.map((item) => {
    const { kind, name, text, file } = item;
    const now = recordOf(item);
    const namesakes = known.filter((old) => old.label === now.label && old.folder === now.folder);
    const scripts = Object.keys(now.scripts);
    const differences = namesakes
      .filter(({ digest }) => digest === now.digest)
      .map((old) => scripts.filter((path) => old.scripts[path] !== now.scripts[path]));
    const isTrusted = differences.some(({ length }) => length === 0);
    const status = isTrusted ? "trusted" : namesakes.length > 0 ? "changed" : "new";
    const changedScripts = isTrusted ? [] : (differences[0] ?? []);
    return { kind, name, text, file, status, scripts, changedScripts };
  });
}

/** Trusts these items, in place of what was trusted in their folders. */
export function rememberSetup(items: readonly SetupItem[], place: SetupPlace): void {
  const folders = new Set(items.map(({ folder }) => folder));
  updateTrust(place, (record) => ({
    items: [...record.items.filter(({ folder }) => !folders.has(folder)), ...items.map(recordOf)],
    declined: undefined,
  }));
}

/** The project's whole setup if it is trusted, or else none of it: its parts may count on each other. */
export async function trustedSetup(
  adapter: Adapter,
  place: SetupPlace,
  consent: SetupConsent | undefined,
  warn: (warning: Diagnostic) => void,
): Promise<readonly SetupItem[]> {
  const items = adapter.projectSetup?.(place) ?? [];
  if (consent === true) return items;
  const review = reviewSetup(items, place);
  const open = review.filter(({ status }) => status !== "trusted");
  if (open.length === 0) return items;

  const record = readTrust(place);
  const declined = digestOf(items.map(recordOf));
  const answer = consent && record.declined !== declined ? await consent(review) : undefined;
  if (answer === true) {
    keepAnswer(() => rememberSetup(items, place), warn);
    return items;
  }
  if (answer === false) keepAnswer(() => updateTrust(place, () => ({ declined })), warn);
  const wasTrusted = record.items.length > 0;
  const names = [...new Set(open.map((each) => nameOf(each, wasTrusted)))];
  const more = names.length > MAX_NAMED ? `, and ${names.length - MAX_NAMED} more` : "";
  const cause = wasTrusted
    ? "they have changed since you trusted them"
    : "you have not trusted them";
  warn({
    severity: "warning",
    code: "untrusted-project",
    message: `The project's hooks, env and MCP servers are not used, because ${cause}: ${names.slice(0, MAX_NAMED).join(", ")}${more}. See them with "persona trust --check", and accept them with "persona trust".`,
    file: `${place.root}/${open[0]?.file}`,
  });
  return [];
}

/** An answer holds for this run, even where it cannot be stored. */
export function keepAnswer(store: () => void, warn?: (warning: Diagnostic) => void): void {
  try {
    store();
  } catch (error) {
    warn?.({ severity: "warning", code: "trust-store", message: (error as Error).message });
  }
}

function nameOf({ kind, name, status, changedScripts }: SetupReview, wasTrusted: boolean): string {
  const change = changedScripts.length > 0 ? `${changedScripts.join(" and ")} changed` : status;
  return `${kind} ${name}${wasTrusted ? ` (${change})` : ""}`;
}
