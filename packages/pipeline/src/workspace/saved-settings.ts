import { isAbsolute } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Setting } from "./repository.js";

/** By key, all the values of each setting that a step changed. */
export type SavedSettings = Readonly<Record<string, readonly string[]>>;

/** What a later commit or push depends on. None of it names a program. */
const SAVED =
  /^(?:branch\..+\.(?:remote|pushremote|merge|rebase|description)|remote\..+\.(?:url|pushurl|fetch|push)|remote\.pushdefault|user\.(?:name|email)|push\.(?:default|autosetupremote))$/;

/** The text without the logins in its web addresses. */
export const withoutLogins = (text: string): string => text.replace(/(https?:\/\/)[^\s/]*@/g, "$1");

/** The changes that are worth saving, and that hold on another machine. */
export function changedSettings(
  before: readonly Setting[],
  now: readonly Setting[],
): SavedSettings {
  const valuesIn = (settings: readonly Setting[], key: string) =>
    settings.filter(([each]) => each === key).map(([, value]) => value);
  const keys = new Set([...before, ...now].map(([key]) => key).filter((key) => SAVED.test(key)));
  return Object.fromEntries(
    [...keys].flatMap((key) => {
      const values = valuesIn(now, key);
      const isSame = isDeepStrictEqual(values, valuesIn(before, key));
      return isSame || values.some(isAbsolute) ? [] : [[key, values.map(withoutLogins)]];
    }),
  );
}

/** The settings with those changes. */
export function withSettings(settings: readonly Setting[], saved: SavedSettings): Setting[] {
  const changed = Object.entries(saved).filter(([key]) => SAVED.test(key));
  return [
    ...settings.filter(([key]) => !changed.some(([each]) => each === key)),
    ...changed.flatMap(([key, values]) => values.map((value): Setting => [key, value])),
  ];
}
