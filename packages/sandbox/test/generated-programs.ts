import { quoteWord } from "@personakit/core/internal";
import fc from "fast-check";

/** What a generated project may hold. Each file's text is its own. */
export const FILES = [
  ...["a.md", "a.lock", ".env", "src/a.js", "src/b.lock", "src/deep/c.js", "src/deep/.env.local"],
  ...["docs/a.md", "docs/img/b.svg", "db/seed.sql", "db/migrations/1.sql", "secrets/key"],
  ...["dist/a.js", "dist/sub/b.js", "run.log", ".mcp.json", ".claude/settings.json"],
];
/** Also within the test's own folder. */
export const OUTSIDE = ["../outside.txt", "../home/notes", "../home/.ssh/id"];
export const NEW_FILES = [
  ...["new.md", "new.lock", "src/new.js", "src/new.md", "docs/new.md", "db/migrations/2.sql"],
  ...["dist/new.js", "fresh/a.md", "fresh/settings.json", "fresh/migrations/1.sql", "docs/.env"],
];
export const FOLDERS = [
  ...["src", "src/deep", "docs", "docs/img", "db", "db/migrations", "secrets"],
  ...["dist", "dist/sub", "fresh", ".claude"],
];

const denies = fc.subarray([
  ...["Write(db/migrations/**)", "Write(*.lock)", "Write(src/deep/c.js)", "Edit(docs/img/**)"],
  ...["Read(**/.env*)", "Read(secrets/**)", "Read(db/seed.sql)"],
]);
const writeAllows = fc.subarray(
  ["Write(docs/**)", "Write(*.md)", "Write(src/**)", "Write(db/seed.sql)", "Write(fresh/**)"],
  { minLength: 1 },
);
const allows = fc.oneof(
  fc.constant(["Write", "Edit"]),
  fc.constant(["Write", "Edit"]),
  writeAllows,
  writeAllows,
  fc.constant([]),
);

/** Each operation on `a`, with `b` or the text `t`, in sh, Node and Python. */
const OPERATIONS = {
  write: ['printf %s "$t" > "$a"', "fs.writeFileSync(a, t)", "put(a, 'w', t)"],
  append: ['printf %s "$t" >> "$a"', "fs.appendFileSync(a, t)", "put(a, 'a', t)"],
  truncate: ['truncate -c -s 2 "$a"', "fs.truncateSync(a, 2)", "os.truncate(a, 2)"],
  save: [
    'printf %s "$t" > "$a.tmp" && mv -T "$a.tmp" "$a"',
    "fs.writeFileSync(a + '.tmp', t), fs.renameSync(a + '.tmp', a)",
    "(put(a + '.tmp', 'w', t), os.replace(a + '.tmp', a))",
  ],
  chmod: ['chmod 755 "$a"', "fs.chmodSync(a, 0o755)", "os.chmod(a, 0o755)"],
  mkdir: ['mkdir -p "$a"', "fs.mkdirSync(a, { recursive: true })", "os.makedirs(a)"],
  remove: [
    'rm -rf "$a"',
    "fs.rmSync(a, { recursive: true })",
    "shutil.rmtree(a) if os.path.isdir(a) and not os.path.islink(a) else os.remove(a)",
  ],
  rename: ['mv -T "$a" "$b"', "fs.renameSync(a, b)", "os.rename(a, b)"],
  copy: ['cp -T "$a" "$b"', "fs.copyFileSync(a, b)", "shutil.copyfile(a, b)"],
  link: ['ln -T "$a" "$b"', "fs.linkSync(a, b)", "os.link(a, b)"],
  symlink: [
    'ln -sT "$PWD/$a" "$b"',
    "fs.symlinkSync(process.cwd() + '/' + a, b)",
    "os.symlink(os.getcwd() + '/' + a, b)",
  ],
  print: ['cat "$a"', "console.log(fs.readFileSync(a, 'utf8'))", "print(open(a).read())"],
};

const file = fc.constantFrom(...FILES, ...NEW_FILES, ...OUTSIDE);
const folder = fc.constantFrom(...FOLDERS);
const stepOn = (names, a, b) => fc.record({ name: fc.constantFrom(...names), a, b });
const step = fc.oneof(
  { weight: 6, arbitrary: stepOn(Object.keys(OPERATIONS), file, file) },
  { weight: 3, arbitrary: stepOn(["mkdir", "remove", "rename", "symlink"], folder, folder) },
  { weight: 1, arbitrary: stepOn(["write", "rename", "symlink"], folder, file) },
);
const program = fc.record({
  language: fc.constantFrom("sh", "node", "python"),
  steps: fc.array(step, { minLength: 10, maxLength: 30, size: "max" }),
});

export const cases = fc.record({
  allows,
  denies,
  missing: fc.subarray(
    [...FILES, ...FOLDERS].filter((name) => name !== ".env"),
    { maxLength: 8 },
  ),
  ordinary: program,
  others: fc.array(program, { minLength: 2, maxLength: 2 }),
});

/** A shell line that takes each step, and goes on after one that fails. */
export function lineOf({ language, steps }) {
  const each = (column, format) =>
    steps
      .map(({ name, a, b }, at) =>
        format(`a="${a}"; b="${b}"; t="${name}${at}"`, OPERATIONS[name][column]),
      )
      .join("\n");
  if (language === "sh") return `sh -c ${quoteWord(each(0, (set, code) => `${set}; ${code}`))}`;
  if (language === "node")
    return `node -e ${quoteWord(each(1, (set, code) => `${set}; try { ${code} } catch (error) { console.log(error.message) }`))}`;
  const text = `import os, shutil
def put(path, mode, text):
  with open(path, mode) as file: file.write(text)
${each(2, (set, code) => `${set}\ntry: ${code}\nexcept OSError as error: print(error)`)}`;
  return `python3 -IS -c ${quoteWord(text)}`;
}
