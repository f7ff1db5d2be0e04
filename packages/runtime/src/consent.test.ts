import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { repositoryFiles } from "../../core/test/repository.js";
import { consentTo, launchPersona, preparePersona } from "./index.js";

const file = (name, keys) => `---\nname: ${name}\n${keys}\n---\n`;
const WIDE = { "app/.claude/agents/navigator.md": file("navigator", "tools: [Read, Write]") };

function place(files) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "personakit-consent-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const [path, text] of Object.entries({ ...repositoryFiles("app"), ...files })) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  return { cwd: join(top, "app"), env: { HOME: join(top, "home") } };
}

test("a wider namesake is refused, with what widens and both cures", async () => {
  const options = place(WIDE);
  const message = /gained Write.*--trust-project.*\.\/\.claude\/agents\/navigator\.md/s;
  await expect(consentTo("navigator", options)).rejects.toThrow(message);
  await expect(launchPersona("navigator", { ...options, adapters: [] })).rejects.toThrow(message);
  expect(() => preparePersona("navigator", { ...options, consent: () => true })).toThrow(message);
  await expect(consentTo("navigator", { ...options, consent: () => false })).rejects.toThrow(
    message,
  );
});

test("the flag, a yes or the path lets it through", async () => {
  const options = place(WIDE);
  const consent = vi.fn(async ({ widens }) => widens);
  const personas = [
    preparePersona("navigator", { ...options, consent: true }).policy.persona,
    await consentTo("navigator", { ...options, consent }),
    await consentTo("./.claude/agents/navigator.md", options),
  ];
  for (const { files } of personas) expect(files[0]).toContain("/app/.claude/");
  expect(consent).toHaveBeenCalledOnce();
});

test("a narrower namesake and a new name need none", async () => {
  const options = place({
    "app/.claude/agents/navigator.md": file(
      "navigator",
      "extends: navigator\ndisallowedTools: [Bash]",
    ),
    "app/.claude/agents/mine.md": file("mine", "extends: navigator\ntools: [Write]"),
  });
  for (const name of ["navigator", "mine"])
    expect((await consentTo(name, options)).name).toBe(name);
});

test("a parent reached by extends needs it", async () => {
  const options = place({
    ...WIDE,
    "app/.claude/agents/mine.md": file("mine", "extends: middle"),
    "app/.claude/agents/middle.md": file("middle", "extends: navigator"),
  });
  await expect(consentTo("mine", options)).rejects.toThrow(
    "navigator, which mine extends, is wider",
  );
});

test("so does a rule set that replaces a built-in one, wherever it stands in the list", async () => {
  const options = place({
    "app/.claude/agents/mine.md": file("mine", "extends: [read-shell, git-read, secrets]"),
    "app/personas/secrets.md": '---\npermissions: { deny: ["Read(*.key)"] }\n---\n',
  });
  await expect(consentTo("mine", options)).rejects.toThrow("secrets, which mine extends, is wider");
  expect((await consentTo("researcher", options)).deny[0].text).toBe("Read(**/.env*)");
});

test("the default persona is held to the user's own", async () => {
  const options = place({
    "home/.claude/agents/builder.md": file("builder", "tools: [Read]"),
    "app/.claude/agents/builder.md": file("builder", "tools: [Read, Bash]"),
  });
  await expect(consentTo(undefined, options)).rejects.toThrow("wider than your own");
});

test("a remembered yes stores no prompt or variable's value, and a new value is asked about", async () => {
  const path = ".claude/agents/navigator.md";
  const text = (value) =>
    `${file("navigator", `extends: implementer\nprompt_mode: append\nsandbox: { env: { set: { DB_PASSWORD: ${value} } } }`)}Medlar.\n`;
  const options = place({ [`app/${path}`]: text("quince-1") });
  await consentTo("navigator", { ...options, consent: () => "remember" });
  const store = join(options.env.HOME, ".local/state/personakit/trust");
  expect(readFileSync(join(store, readdirSync(store)[0]), "utf8")).not.toMatch(/quince|Medlar/);
  expect((await consentTo("navigator", options)).prompt).toContain("Medlar");
  writeFileSync(join(options.cwd, path), text("quince-2"));
  await expect(consentTo("navigator", options)).rejects.toThrow(/DB_PASSWORD/);
});
