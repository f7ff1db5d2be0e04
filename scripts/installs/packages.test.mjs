// Each package, from its tarball, in a project that has nothing else.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { install, installIn, PACKAGES, ROOT, readmeBlock, run, tarballOf } from "./tools.mjs";

const scratch = inject("scratch");
const tool = (name) => join(ROOT, "node_modules", ".bin", name);

/** Code that a package installs only if it is one of those listed. */
const CONFINED = [
  [/@modelcontextprotocol\/|@personakit\/mcp/, ["@personakit/mcp"]],
  [/@personakit\/claude/, ["@personakit/claude"]],
  [/@anthropic-ai\/(?!sandbox-runtime)/, []],
  [
    /sandbox-runtime|@personakit\/sandbox/,
    [
      "sandbox",
      "host-kit",
      "claude",
      "codex",
      "opencode",
      "gemini",
      "copilot",
      "pipeline",
      "temporal",
    ].map((name) => `@personakit/${name}`),
  ],
  [
    /nunjucks|@personakit\/templating/,
    [
      "@personakit/templating",
      "@personakit/runtime",
      "@personakit/pipeline",
      "@personakit/temporal",
    ],
  ],
  [/@temporalio\/|@aws-sdk\//, ["@personakit/temporal"]],
];

const withOwnDependencies = (manifest) => [
  manifest,
  ...PACKAGES.filter(({ name }) => manifest.dependencies?.[name]).flatMap(withOwnDependencies),
];

// A full parse, since ts.preProcessFile only scans and loses imports in bundled code.
function specifiersIn(file) {
  const specifiers = [];
  function visit(node) {
    const isDynamic = node.expression?.kind === ts.SyntaxKind.ImportKeyword;
    const specifier = isDynamic ? node.arguments?.[0] : node.moduleSpecifier;
    if (specifier?.text) specifiers.push(specifier.text);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return specifiers;
}

function importedPackages(dist) {
  const names = readdirSync(dist, { recursive: true })
    .filter((file) => /\.[jt]s$/.test(file))
    .flatMap((file) => specifiersIn(join(dist, file)))
    .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier))
    .map((specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0]);
  return [...new Set(names)];
}

test.each(PACKAGES)("$name passes publint", (manifest) =>
  run(tool("publint"), ["--strict", tarballOf(scratch, manifest)]),
);

const packedFile = (manifest, path) =>
  run("tar", ["-xzOf", tarballOf(scratch, manifest), `package/${path}`]);

test.each(PACKAGES)("$name carries the licence", async (manifest) => {
  expect(await packedFile(manifest, "LICENSE")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
});

test.each(PACKAGES)("$name's README has no link that needs the repository", async (manifest) => {
  expect(await packedFile(manifest, "README.md")).not.toMatch(/\]\((?!https:|#)/);
});

describe.each(PACKAGES.filter(({ exports }) => exports))("$name", (manifest) => {
  let cwd;
  let folder;
  beforeAll(async () => {
    const tarballs = withOwnDependencies(manifest).map((each) => tarballOf(scratch, each));
    cwd = await install(scratch, [...new Set(tarballs)]);
    folder = join(cwd, "node_modules", manifest.name);
  });

  test("passes attw", () =>
    run(tool("attw"), [tarballOf(scratch, manifest), "--profile", "esm-only"]));

  test("depends on exactly what it imports", () => {
    const imported = importedPackages(join(folder, "dist"));
    const required = imported.filter((name) => !manifest.peerDependencies?.[name]);
    expect(required.sort()).toEqual(Object.keys(manifest.dependencies).sort());
  });

  test("installs no MCP, Claude, template or Temporal code that it does not need", () => {
    const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json"), "utf8"));
    const unneeded = CONFINED.filter(([, users]) => !users.includes(manifest.name));
    const isUnneeded = (path) => unneeded.some(([pattern]) => pattern.test(path));
    expect(Object.keys(packages).filter(isUnneeded)).toEqual([]);
  });

  test("loads from each entry point", () => {
    const entries = Object.keys(manifest.exports)
      .filter((path) => !path.endsWith(".json"))
      .map((path) => manifest.name + path.slice(1));
    writeFileSync(join(cwd, "load.js"), entries.map((each) => `import "${each}";`).join("\n"));
    return run(process.execPath, ["load.js"], { cwd, env: {} });
  });

  test("its README's example type-checks, and prints what the README shows", async () => {
    const readme = readFileSync(join(folder, "README.md"), "utf8");
    const named = /^npm install (?!--)(.+)/m.exec(readme)?.[1].split(" ") ?? [];
    const others = named.filter((name) => !name.startsWith("@personakit/"));
    if (others.length > 0) await installIn(cwd, others);
    writeFileSync(join(cwd, "example.ts"), readmeBlock(folder, "ts"));
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      target: "es2023",
      skipDefaultLibCheck: true,
      types: ["node"],
      typeRoots: [join(ROOT, "node_modules", "@types")],
    };
    writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    await run(tool("tsc"), [], { cwd });
    const output = await run(process.execPath, ["example.js"], { cwd, env: { HOME: cwd } });
    expect(output).toBe(readmeBlock(folder, "text"));
  });
});
