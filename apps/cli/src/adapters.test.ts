import { join } from "node:path";
import { chooseAdapter, doctor } from "@personakit/runtime";
import { afterEach, expect, test, vi } from "vitest";
import { createBareWorld } from "../../../packages/host-kit/test/world.js";
import { hostsFor } from "./adapters.js";

afterEach(() => vi.unstubAllEnvs());

/** A machine with these programs, which are never started. */
function machine(programs, config = "") {
  const world = createBareWorld({ "~/.config/personakit/config.toml": config });
  for (const name of programs) world.write(join(world.bin, name), "", 0o755);
  const env = { PATH: `${world.root}/bin:${world.bin}`, HOME: world.home, XDG_CONFIG_HOME: "" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const options = () => ({ root: world.root, hosts: hostsFor({ root: world.root }) });
  return {
    ...world,
    options,
    chosen: async (persona = {}, adapter = undefined) =>
      (await chooseAdapter({ name: "p", ...persona }, { ...options(), adapter })).name,
    examined: async () =>
      (await doctor(undefined, options())).find(({ subject }) => subject === "hosts"),
  };
}

test("the flag beats the persona, which beats the config, which beats what is installed", async () => {
  const { chosen } = machine(["claude"], 'default_adapter = " Gemini"');
  expect(await chosen({ adapter: "Codex" }, "opencode")).toBe("opencode");
  expect(await chosen({ adapter: "Codex" })).toBe("codex");
  expect(await chosen()).toBe("gemini");
});

test.each([
  [["copilot"], "copilot"],
  [["gemini", "codex"], "codex"],
  [["opencode", "claude"], "claude"],
])("with %s installed, the default is %s", async (programs, name) => {
  expect(await machine(programs).chosen()).toBe(name);
});

test("a program that the project supplies does not pick the host", async () => {
  const { write, chosen } = machine(["gemini"]);
  write("bin/claude", "", 0o755);
  expect(await chosen()).toBe("gemini");
});

test("with no host, the error and the doctor name every way to install one", async () => {
  const { chosen, examined } = machine([]);
  const error = await chosen().catch((thrown) => thrown);
  for (const text of [error.message, (await examined()).cure])
    expect(text.match(/npm install --global \S+/g)).toHaveLength(5);
});

test.each([
  ['default_adapter = "./mine.js"', "must be one of: claude, codex"],
  ["default_adapter = 1", 'default_adapter = "NAME"'],
  ['[models]\ndefault_adapter = "codex"', "above the first [table]"],
])("%j is an error", async (config, message) => {
  await expect(machine(["claude"], config).chosen()).rejects.toThrow(message);
});

test("the doctor lists the hosts, and fails when the default is not among them", async () => {
  expect(await machine(["gemini", "codex"]).examined()).toMatchObject({
    status: "ok",
    message: "Installed: codex, gemini. The default is codex.",
  });
  const { status } = await machine(["gemini"], 'default_adapter = "codex"').examined();
  expect(status).toBe("failed");
});

test("a host that cannot take --mcp-config says so, once", async () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  const hosts = hostsFor({ root: machine([]).root, mcpConfig: ["servers.json"] });
  for (const name of ["claude", "codex", "codex"]) await hosts.load(name);
  expect(printed.mock.calls).toEqual([["%s", expect.stringContaining("codex does not take")]]);
  printed.mockRestore();
});
