import { afterAll, vi } from "vitest";
import { removeProjects } from "./packages/core/test/project.js";

// Test files share a process, so none may leave anything to the next.
afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals().restoreAllMocks();
  removeProjects();
});
