/** What a starter says and may do. */
export interface Role {
  /** Matches a word of a name that suggests the role. */
  readonly word: RegExp;
  readonly description: string;
  readonly prompt: string;
  readonly ruleSets: readonly string[];
  /** Beside the tools that read. */
  readonly allow: readonly string[];
  readonly ask?: readonly string[];
  /** It keeps the host's own coding prompt. */
  readonly codes?: boolean;
  readonly needsNetwork?: boolean;
}

const writes = (...scopes: string[]) =>
  scopes.flatMap((scope) => [`Write(${scope})`, `Edit(${scope})`]);
const commands = (...starts: string[]) => starts.map((start) => `Bash(${start} *)`);

const ROLES: readonly Role[] = [
  {
    word: /^(?:review(?:er)?|audit(?:or)?|check(?:er)?|inspector|critic|security|validator)$/,
    description: "Reviews changes without touching them",
    prompt:
      "Read the whole change and the code around it. Report each fault with its place, the case that fails and a fix.",
    ruleSets: ["read-shell", "git-read"],
    allow: [],
  },
  {
    word: /^(?:docs?|documentation|documenter|readme|guides?)$/,
    description: "Reads the project and writes its documentation",
    prompt: "Read the code before you describe it, and keep each page short.",
    ruleSets: ["read-shell", "git-read"],
    allow: writes("docs/**", "./README.md"),
  },
  {
    word: /^(?:tests?|tester|testing|qa|e2e)$/,
    description: "Writes and runs the project's tests",
    prompt:
      "Write tests that fail without the behaviour that they check, and run them. Report faults in the code, and leave it as it is.",
    ruleSets: ["read-shell", "git-read", "run-tests"],
    allow: writes("**/{test,tests,__tests__}/**", "*{.test,.spec,_test}.*"),
    codes: true,
  },
  {
    word: /^(?:release|releaser|changelog|publisher)$/,
    description: "Prepares releases and their notes",
    prompt: "Read the history since the last release, and write notes for those who upgrade.",
    ruleSets: ["read-shell", "git-read"],
    allow: [...writes("./CHANGELOG.md"), ...commands("git add", "git commit", "git tag")],
    ask: commands("git push"),
    needsNetwork: true,
  },
  {
    word: /^(?:research(?:er)?|search(?:er)?|scout)$/,
    description: "Researches questions in the project and on the web",
    prompt: "Prefer primary sources, cite each one, and say what you could not confirm.",
    ruleSets: [],
    allow: ["WebSearch", "WebFetch"],
    needsNetwork: true,
  },
  {
    word: /^(?:dev|developer|coder?|engineer|implementer|builder|(?:bug)?fix(?:er)?|refactor(?:er)?|frontend|backend|migrator|debugger)$/,
    description: "Changes the code and checks the result",
    prompt:
      "Make the smallest change that does the job, in the surrounding style, and run the tests.",
    ruleSets: ["read-shell", "git-read", "run-tests"],
    allow: [
      ...writes("./**"),
      ...commands("mkdir", "git mv", "git rm", "git restore"),
      ...commands("git add", "git commit", "git switch", "git checkout -b"),
      ...commands("npm run build", "pnpm build", "pnpm run build", "yarn build"),
      ...commands("cargo build", "go build"),
    ],
    // On a host with no sandbox, these would reach past the project.
    ask: commands("rm", "mv", "cp"),
    codes: true,
  },
];

const READER: Role = {
  word: /^/,
  description: "Reads the project and answers questions about it",
  prompt: "Read the code before you answer, and name the files that your answer rests on.",
  ruleSets: ["read-shell", "git-read"],
  allow: [],
};

/** The role that a name suggests. Its last telling word decides, as in `docs-reviewer`. */
export function roleOf(name: string): Role {
  const words = name.split("-").reverse();
  const [role] = words.flatMap((each) => ROLES.filter(({ word }) => word.test(each)));
  // A writer of nothing in particular writes documentation.
  return role ?? (words.includes("writer") ? roleOf("docs") : READER);
}
