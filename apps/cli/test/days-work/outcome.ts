import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** All that work has left in a checkout. The contents of `unstable` files hold a time, or a hash of their own path. */
export function outcomeOf({ base, root, env }, unstable) {
  const git = (...args) => execFileSync("git", args, { cwd: root, env, encoding: "utf8" });
  const anywhere = (text) => text.replaceAll(base, "BASE");
  const files = {};

  function visit(name) {
    const path = join(root, name);
    const stats = lstatSync(path);
    const mode = stats.mode.toString(8);
    if (stats.isSymbolicLink()) files[name] = `link to ${anywhere(readlinkSync(path))}`;
    else if (!stats.isFile() || unstable.test(name)) files[name] = mode;
    else files[name] = `${mode} ${summary(anywhere(readFileSync(path, "latin1")))}`;
    if (stats.isDirectory() && name !== ".git")
      for (const entry of readdirSync(path)) visit(join(name, entry));
  }
  visit(".");

  return {
    files,
    history: git("log", "--all", "--graph", "--format=%H %D %s"),
    reflog: git("reflog", "--format=%H %gs"),
    stashes: git("stash", "list"),
    status: git("status", "--porcelain", "--branch", "--ignored"),
    index: git("ls-files", "--stage", "-v"),
    settings: git("config", "--local", "--list"),
    gitFolder: [".git", ".git/hooks", ".git/info"].map((name) => readdirSync(join(root, name))),
  };
}

/** A short text stays readable in a diff. */
const summary = (text) =>
  text.length < 2000 ? text : createHash("sha1").update(text, "latin1").digest("hex");
