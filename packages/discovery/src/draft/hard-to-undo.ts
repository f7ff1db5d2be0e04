import type { WrittenRule } from "./types.js";

/** An ask, with a call that shows whether some allow would cover it. */
export interface Guarded {
  readonly rule: WrittenRule;
  readonly call: string;
}

const COMMANDS = `git push, git reset --hard, git clean -f, git branch -D, git stash clear,
  git filter-branch, git filter-repo, git reflog expire, gh pr merge, gh release create,
  gh release delete, gh release upload, gh repo delete, gh repo archive, gh issue delete, gh run delete,
  gh workflow run, gh secret set, gh api -X DELETE, gh api -X PUT, glab mr merge, glab release create,
  glab api -X DELETE, glab api -X PUT, tea pr merge, curl -X DELETE, npm publish, npm unpublish,
  pnpm publish, yarn publish, yarn npm publish, bun publish, cargo publish, uv publish, poetry publish,
  twine upload, gem push, mvn deploy, ./mvnw deploy, ./gradlew publish, dotnet nuget push, docker push,
  docker system prune, docker volume rm, docker compose down -v, kubectl apply, kubectl delete,
  helm install, helm upgrade, helm uninstall, terraform apply, terraform destroy, pulumi up,
  pulumi destroy, vercel deploy, vercel --prod, netlify deploy, fly deploy, wrangler deploy,
  firebase deploy, aws s3 rm, npm run deploy, npm run release, pnpm run deploy, pnpm run release,
  bun run deploy, bun run release, yarn deploy, yarn release, make deploy, make release, make publish`;

/** Commands that are hard to undo. */
export const HARD_COMMANDS: readonly Guarded[] = [
  ...COMMANDS.split(/,\s+/).map((command) => ({
    rule: `Bash(${command} *)`,
    call: `Bash(${command})`,
  })),
  {
    rule: { rule: "Bash(rm *)", except: ["./**", "/tmp/**", "/var/folders/*/*/T/**"] },
    call: "Bash(rm -r ~/Documents)",
  },
];

const VERBS = new Set(
  `push publish unpublish deploy release merge destroy delete drop purge prune terminate upload
  rollback ssh scp`.split(/\s+/),
);
const ONLY_READS =
  /^(?:get|list|ls|view|show|status|read|search|download|describe|check|test|help)$/;

/** The asks beside a pattern for all of a program's subcommands or scripts, which no list can know. */
export function asksWithin(pattern: string): string[] {
  // The list has those of gh. The others have none, or are scratch builds.
  if (/^(?:gh |tmux |\/tmp\/|\/(?:usr\/)?bin\/)/.test(pattern)) return [];
  const start = pattern.replace(/^\.\/\S+ /, "./* ").slice(0, -1);
  const isScripts = /^(?:\S+ run|make|just|task) $|\/$/.test(start);
  const verbs = ["deploy", "publish", isScripts ? "release" : "delete"];
  return verbs.map((verb) => `Bash(${start}${isScripts ? "*" : ""}${verb}*)`);
}

/** The asks beside a pattern that leaves room for a further target, as in `mvn package deploy`. */
export function asksForTargets(pattern: string): string[] {
  const program = /^(make|(?:\.\/)?(?:mvnw?|gradlew?)) .*\*/.exec(pattern)?.[1];
  if (program === undefined) return [];
  if (program === "make") return asksWithin("make *");
  return [`Bash(${program} *${program.includes("mvn") ? " deploy" : "publish"}*)`];
}

/** Whether the name of a command, a script or a tool says that it is hard to undo. */
export function soundsHardToUndo(name: string): boolean {
  // Git's own verbs are local, but for those in the list above.
  if (/(?:^| )git (?!push)/.test(name)) return false;
  const words = name
    .replace(/(?:^| )(?:\w+=|-)\S*/g, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/merge.requests?/g, "")
    .split(/[^a-z]+/);
  return words.some((word) => VERBS.has(word)) && !words.some((word) => ONLY_READS.test(word));
}
