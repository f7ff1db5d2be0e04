/** What commands need of the sandbox, although their lines do not show it. */
interface SideEffect {
  readonly command: RegExp;
  readonly hosts?: string;
  readonly writes?: string;
}

const CHANGES_PACKAGES = "(?:install|i|add|remove|rm|uninstall|update|up|upgrade)(?: |$)";

const SIDE_EFFECTS: readonly SideEffect[] = [
  { command: /^(?:gh|git (?:fetch|pull|push|ls-remote)) /, hosts: "github.com api.github.com" },
  { command: /^gh (?:run|release) /, hosts: "*.githubusercontent.com" },
  { command: /^glab /, hosts: "gitlab.com" },
  { command: /^(?:npm|npx|pnpm|bun|bunx|yarn) /, hosts: "registry.npmjs.org" },
  { command: /^yarn /, hosts: "registry.yarnpkg.com" },
  { command: /^(?:pip3?|uvx?|poetry|pipx) /, hosts: "pypi.org files.pythonhosted.org" },
  { command: /^go /, hosts: "proxy.golang.org sum.golang.org" },
  { command: /^cargo /, hosts: "index.crates.io static.crates.io", writes: "Cargo.lock" },
  { command: /^(?:bundle|gem) /, hosts: "rubygems.org index.rubygems.org" },
  { command: /^(?:\.\/)?(?:mvnw?|gradlew?) /, hosts: "repo.maven.apache.org" },
  { command: new RegExp(`^npm ${CHANGES_PACKAGES}`), writes: "package.json package-lock.json" },
  { command: new RegExp(`^pnpm ${CHANGES_PACKAGES}`), writes: "package.json pnpm-lock.yaml" },
  { command: new RegExp(`^yarn ${CHANGES_PACKAGES}`), writes: "package.json yarn.lock" },
  { command: new RegExp(`^bun ${CHANGES_PACKAGES}`), writes: "package.json bun.lock" },
  { command: /^uv (?:add|remove|lock|sync) /, writes: "pyproject.toml uv.lock" },
  { command: /^poetry (?:add|remove|lock|update) /, writes: "pyproject.toml poetry.lock" },
  { command: /^cargo (?:add|remove) /, writes: "Cargo.toml" },
  { command: /^go (?:get|mod tidy) /, writes: "go.mod go.sum" },
  { command: /^bundle (?:install|add|update) /, writes: "Gemfile Gemfile.lock" },
  // These change whichever files differ, or are out of format.
  {
    command:
      /^git (?:(?:checkout|switch) (?!-[bc] \S+ $)|(?:merge|pull|rebase|cherry-pick|revert|apply|am) |stash (?!list|show))/,
    writes: "./**",
  },
  {
    command:
      /^(?:(?:(?:npm|pnpm|yarn|bun|mise)(?: run)?|make|just|task|cargo|go|ruff) (?:fmt|format|lint:fix|fix) (?!.*--check)|(?:\S+ ){0,2}(?:prettier|biome|eslint|ruff|gofmt) (?:.* )?(?:--write|--fix|-w) )/,
    writes: "./**",
  },
];

/** The hosts that a command usually reaches, and the project's files that it changes. */
export function sideEffectsOf(words: readonly string[]): { hosts: string[]; writes: string[] } {
  const text = `${words.slice(0, 12).join(" ").slice(0, 300)} `;
  const found = SIDE_EFFECTS.filter(({ command }) => command.test(text));
  return {
    hosts: found.flatMap(({ hosts }) => hosts?.split(" ") ?? []),
    writes: found.flatMap(({ writes }) => writes?.split(" ") ?? []),
  };
}
