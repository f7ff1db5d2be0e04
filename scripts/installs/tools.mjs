// What the install checks share: the packages, and a way to run programs as a user would.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const readManifest = (folder) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The manifest of each package that is published. */
export const PACKAGES = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(ROOT, group)).map((name) => readManifest(join(ROOT, group, name))),
);

/** Set by the tools that start these checks. A user's shell has none of them. */
const INHERITED =
  /^(?:NODE_(?:ENV|PATH)|PERSONAKIT_BOOTSTRAP|npm_config_(?:user_agent|(?:local_|global_)?prefix))$/;
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !INHERITED.test(name)),
);

/** Resolves to standard output. A failure's message has all that the program printed. */
export const run = (program, args, { cwd = ROOT, env = userEnv } = {}) =>
  new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    ).stdin.end();
  });

/** Where pnpm packed a package. */
export const tarballOf = (scratch, { name, version }) =>
  join(scratch, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);

/** Runs `npm install` in a new, empty project, and returns its folder. */
export async function install(scratch, args) {
  const cwd = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }\n');
  await installIn(cwd, args);
  return cwd;
}

export function installIn(cwd, args) {
  const quick = ["--no-audit", "--no-fund", "--prefer-offline"];
  return run("npm", ["install", "--prefix", cwd, ...quick, ...args], { cwd });
}

/** The first code block in that language of an installed package's README. */
export function readmeBlock(folder, language) {
  const readme = readFileSync(join(folder, "README.md"), "utf8");
  const block = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(readme);
  if (!block) throw new Error(`The README in ${folder} has no ${language} block.`);
  return block[1];
}
