export type { Workspace, WorkspaceRequest } from "./workspace.js";
export { openWorkspaces, snapshotFor, sourceOfRun, type Workspaces } from "./workspaces.js";
