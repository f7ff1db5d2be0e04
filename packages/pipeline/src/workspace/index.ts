export type { Workspace, WorkspaceRequest } from "./workspace.js";
export { openWorkspaces, type Workspaces } from "./workspaces.js";
