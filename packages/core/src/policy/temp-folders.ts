import { childOf, type PathKey, type Project } from "../paths/project.js";

/** Returns the test of whether a real path is scratch space: in a temp folder, and nobody's work. */
export function createScratchTest(project: Project): (real: PathKey) => boolean {
  const real = (path: string): string => project.absolute(project.follow(path));
  const system = ["TMPDIR", "TMP", "TEMP"].map((name) => project.fs.variable?.(name)).find(Boolean);
  const folders = ["/tmp", ...(system?.startsWith("/") ? [system] : [])]
    .map(real)
    .filter((folder) => folder !== "/")
    // One may lie in the other, and the inner one decides.
    .sort((a, b) => b.length - a.length);
  // Letter case is ignored, as it is on macOS.
  const fold = (path: string): string => childOf(path.toLowerCase(), "");
  const kept = [project.root, project.realRoot, project.home, real(project.home)].map(fold);

  return (key) => {
    const folder = folders.find((each) => key.startsWith(`${each}/`));
    if (folder === undefined || kept.includes(fold(folder))) return false;
    const [name = ""] = key.slice(folder.length + 1).split("/", 1);
    const entry = fold(childOf(folder, name));
    return !/^personakit-/i.test(name) && !kept.some((path) => path.startsWith(entry));
  };
}
