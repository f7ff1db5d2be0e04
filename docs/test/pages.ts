import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

const FENCE = /^( *)```(\w*)\n([\s\S]*?)^\1```$/gm;

/** A Markdown file's code blocks, and its text without them. */
export function readPage(file) {
  const text = readFileSync(join(repository, file), "utf8");
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => {
    const place = `${file}:${text.slice(0, index).split("\n").length}`;
    return { file, place, language, code };
  });
  return { file, blocks, prose: text.replace(FENCE, "") };
}

const within = (folder) => readdirSync(join(repository, folder)).map((name) => `${folder}/${name}`);

/** The manual's pages. */
export const manual = readdirSync(join(repository, "docs"), { recursive: true })
  .filter((file) => file.endsWith(".md"))
  .map((file) => `docs/${file}`)
  .sort();

export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...manual,
  ...["packages", "apps"].flatMap(within).map((folder) => `${folder}/README.md`),
].map(readPage);

export const blocksIn = (...languages) =>
  pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language));
