import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

const DOTENV = /^\.env(?:\.(?!example$|sample$|template$).+)?$/;
const MAX_BYTES = 100_000;

/** The variables of each `.env` file in a folder. What cannot be read is left out. */
export function readDotenvFiles(folder: string): object[] {
  const orNone = <Item>(read: () => Item[]): Item[] => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  return orNone(() => readdirSync(folder))
    .filter((name) => DOTENV.test(name))
    .flatMap((name) =>
      orNone(() => {
        const path = join(folder, name);
        const stats = statSync(path);
        // Password managers put a pipe here, and reading one would wait.
        if (!stats.isFile() || stats.size > MAX_BYTES) return [];
        return [parseEnv(readFileSync(path, "utf8"))];
      }),
    );
}
