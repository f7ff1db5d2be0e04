import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fetched } from "../../../../packages/host-kit/test/fetched.mjs";
import { curlUntil, edit, run, write } from "./steps.js";

const TOOLS = { husky: "9.1.7", tsx: "4.23.18", vitest: "4.1.12" };
const PNPM = "pnpm@10.34.11";

/** What the registry must hold. */
export const NPM_PACKAGES = Object.entries(TOOLS).map((entry) => entry.join("@"));

const manifest = (keys) =>
  `${JSON.stringify({ private: true, type: "module", ...keys }, null, 2)}\n`;

const testOf = (name, call, result) => `import { expect, test } from "vitest";
import { ${name} } from "./${name}.ts";

test("${name}", () => expect(${name}(${call})).toBe(${result}));
`;

const files = {
  "package.json": manifest({
    name: "shop",
    packageManager: PNPM,
    scripts: {
      prepare: "husky",
      build: "pnpm -r build",
      test: "vitest run",
      dev: "pnpm --filter web dev",
    },
    devDependencies: TOOLS,
  }),
  "pnpm-workspace.yaml":
    "packages:\n  - apps/*\n  - packages/*\nonlyBuiltDependencies:\n  - esbuild\n",
  ".gitignore": "node_modules\ndist\n.env\n",
  ".env.example": "SHOP_NAME=Corner shop\nPAYMENT_KEY=\n",
  ".env": "SHOP_NAME=Corner shop\nPAYMENT_KEY=not-for-the-model\n",
  ".vscode/settings.json": '{ "editor.formatOnSave": true }\n',
  ".husky/pre-commit": "pnpm test\n",
  ".husky/commit-msg": 'git interpret-trailers --in-place --trailer "Checked-by: husky" "$1"\n',
  "README.md": "# Shop\n",
  "packages/prices/package.json": manifest({
    name: "@shop/prices",
    version: "1.0.0",
    exports: "./src/price.ts",
  }),
  "packages/prices/src/price.ts":
    'export const price = (cents: number) => (cents / 100).toFixed(2) + " EUR";\n',
  "packages/prices/src/price.test.ts": testOf("price", "250", '"2.50 EUR"'),
  "apps/web/package.json": manifest({
    name: "web",
    scripts: { build: "tsx build.ts", dev: "tsx watch --env-file=../../.env src/server.ts" },
  }),
  "apps/web/build.ts": `import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { page } from "./src/page.ts";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/index.html", page("Shop"));
`,
  "apps/web/src/page.ts": `import { price } from "@shop/prices";

export const page = (name?: string) => name + ": tea for " + price(250);
`,
  "apps/web/src/server.ts": `import { createServer } from "node:http";
import { page } from "./page.ts";

createServer((_, response) => response.end(page(process.env.SHOP_NAME))).listen(
  Number(process.env.PORT),
  "localhost",
);
`,
};

/** A pnpm workspace with husky, tsx, vitest, a tracked `.env.example` and a dev server. */
export const monorepo = {
  files,
  unstable:
    /^node_modules\/(?:\.modules\.yaml|\.pnpm-workspace-state.*|\.vite\/vitest\/.*\/results\.json)$/,

  /** No program may switch git's hooks on, so the user has run husky once in this clone. */
  prepare(world) {
    symlinkSync(join(fetched(PNPM), "pnpm/bin/pnpm.cjs"), join(world.bin, "pnpm"));
    return `node "${join(fetched(`husky@${TOOLS.husky}`), "husky/bin.js")}"`;
  },

  steps: ({ port, log }) => [
    run("pnpm install", /esbuild.*postinstall[\s\S]*prepare[\s\S]*Done in/),
    run("pnpm --filter web add @shop/prices --workspace"),
    run("pnpm build && cat apps/web/dist/index.html", /Shop: tea for 2.50 EUR/),
    run("pnpm test 2>&1 | tail -20", /1 passed/),
    run('git add -A && git commit -m "Lock the dependencies"', /1 passed/),

    run("git switch -c discounts"),
    run(`PORT=${port} nohup pnpm dev > ${log} 2>&1 &`),
    curlUntil(`http://localhost:${port}/`, "Corner shop: tea for 2.50 EUR"),
    ...edit("apps/web/src/page.ts", "price(250)", "price(200)"),
    curlUntil(`http://localhost:${port}/`, "Corner shop: tea for 2.00 EUR"),
    run(`cat ${log}`, /tsx watch/),
    write("packages/prices/src/half.ts", "export const half = (cents: number) => cents / 2;\n"),
    write("packages/prices/src/half.test.ts", testOf("half", "250", "125")),

    run("git stash -u && git switch main && git status --short --branch", /## main\s*$/),
    run('echo "Run pnpm dev." >> README.md && git commit -am "Say how to start"', /1 passed/),
    run("git checkout discounts && git stash pop && git diff", /\+.*price\(200\)/),
    run('git add -A && git commit -m "Add discounts"', /2 passed/),
    run("git rebase main", /Successfully rebased/),
    run("pnpm install --frozen-lockfile && pnpm build"),
    run("git log --format='%s, %(trailers)' -2", /Add discounts, Checked-by: husky\s+Say how/),
  ],
};
