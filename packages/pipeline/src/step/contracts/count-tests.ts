import type { TestCount } from "../../model/contract.js";
import type { Attempt } from "../types.js";
import { changesOf } from "./changes.js";
import { declarationIn } from "./test-patterns.js";

const NAMED_FILES = 20;

/** Says where tests were lost since the workspace began, if more were than may be. */
export async function countTests(
  contract: TestCount,
  attempt: Attempt,
): Promise<string | undefined> {
  const files = new Map<string, { declaration: RegExp | undefined; lost: number }>();
  let lost = 0;
  for await (const { path, line, change } of changesOf(attempt)) {
    if (change === 0) continue;
    const file = files.get(path) ?? { declaration: declarationIn(path, contract), lost: 0 };
    files.set(path, file);
    if (!file.declaration?.test(line.slice(1))) continue;
    file.lost -= change;
    lost -= change;
  }
  if (lost <= contract.maxDeletions) return undefined;
  const where = [...files]
    .filter(([, file]) => file.lost > 0)
    .slice(0, NAMED_FILES)
    .map(([path, file]) => `${file.lost} in ${path}`);
  return `The number of tests fell by ${lost}, and may fall by ${contract.maxDeletions}. Restore or replace them: ${where.join(", ")}.`;
}
