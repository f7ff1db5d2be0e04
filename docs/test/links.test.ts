import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { pages, readPage, repository } from "./pages.js";

function anchorsOf(file) {
  const slugger = new Slugger();
  const headings = [...readPage(file).prose.matchAll(/^#+ (.+)$/gm)];
  return headings.map(([, heading]) => slugger.slug(heading));
}

function resolves(link, from) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(from), path) : from;
  return existsSync(join(repository, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(pages)("the links of $file resolve", ({ file, prose }) => {
  const links = [...prose.replace(/`[^`\n]*`/g, "").matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)];
  expect(links.map(([, link]) => link).filter((link) => !resolves(link, file))).toEqual([]);
});

// A package's README is read where the repository is not, so it names pages and links to none.
test.each(pages.filter(({ file }) => /^(?:packages|apps)\//.test(file)))(
  "the pages that $file names exist",
  ({ prose }) => {
    const named = prose.match(/(?<=`)docs\/[\w/-]+\.md(?=`)/g) ?? [];
    expect(named).not.toEqual([]);
    expect(named.filter((page) => !existsSync(join(repository, page)))).toEqual([]);
  },
);
