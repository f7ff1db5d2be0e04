import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createProject, DEV } from "../../test/project.js";
import { FilePlan } from "./file-plan.js";
import { Sweeper } from "./sweep.js";

const WHILE_RUNNING = { canWrite: () => true, wasIdleAt: () => false };

function sweeperOf(project, afterMove = () => {}) {
  const files = new FilePlan(project.launch(DEV).policy, project.env, project.root);
  const move = (path) => {
    rmSync(path, { recursive: true });
    afterMove();
    return "aside";
  };
  const sweeper = new Sweeper(files, { move });
  sweeper.sweep(undefined);
  return { files, sweeper };
}

test.each([
  ["other files", ["opencode.json", "wave.yaml", ".envrc"]],
  ["the same file", ["wave.yaml", "wave.yaml", "wave.yaml"]],
])("a program that makes %s during a sweep is caught by the next", (_, names) => {
  const project = createProject({ ".mcp.json": "{}" });
  const coming = [...names];
  const plant = () => coming.length > 0 && project.write(coming.shift(), "x");
  const { sweeper } = sweeperOf(project, plant);
  plant();
  sweeper.sweep(WHILE_RUNNING);
  sweeper.sweep(WHILE_RUNNING);
  expect([...names, ".mcp.json"].filter(project.exists)).toEqual([".mcp.json"]);
});

test("a file that is gone for a moment does not pass for the user's", () => {
  const project = createProject();
  const { files, sweeper } = sweeperOf(project);
  project.write("wave.yaml", "x");
  const refresh = files.refresh.bind(files);
  vi.spyOn(files, "refresh").mockImplementationOnce(() => {
    refresh();
    rmSync(project.path("wave.yaml"));
  });
  sweeper.sweep(WHILE_RUNNING);
  project.write("wave.yaml", "x");
  sweeper.sweep(WHILE_RUNNING);
  expect(project.exists("wave.yaml")).toBe(false);
});
