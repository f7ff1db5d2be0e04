/** A file that a tool uses, named by one of its arguments. */
export interface FileArgument {
  readonly key: string;
  readonly access: "read" | "list" | "write";
  /** A folder stands for everything beneath it. */
  readonly recursive?: boolean;
  /** The argument whose files end up here. */
  readonly from?: string;
  /** A file that is there already is lost. */
  readonly replaces?: boolean;
  /** Only folders are made. */
  readonly folder?: boolean;
}

/** A tool of a known MCP server, and the built-in tool whose rules grant it. */
export interface KnownMcpTool {
  readonly like: "Read" | "Write" | "Edit";
  readonly files: readonly FileArgument[];
}

const reads: KnownMcpTool = { like: "Read", files: [{ key: "path", access: "read" }] };
const lists: KnownMcpTool = { like: "Read", files: [{ key: "path", access: "list" }] };

/** Keyed by the tool's own name, because users choose what to call a server. */
export const KNOWN_MCP_TOOLS: ReadonlyMap<string, KnownMcpTool> = new Map<string, KnownMcpTool>([
  // @modelcontextprotocol/server-filesystem
  ["read_file", reads],
  ["read_text_file", reads],
  ["read_media_file", reads],
  ["read_multiple_files", { like: "Read", files: [{ key: "paths", access: "read" }] }],
  ["get_file_info", lists],
  ["list_directory", lists],
  ["list_directory_with_sizes", lists],
  ["directory_tree", lists],
  ["search_files", lists],
  ["list_allowed_directories", { like: "Read", files: [] }],
  ["write_file", { like: "Write", files: [{ key: "path", access: "write", replaces: true }] }],
  ["create_directory", { like: "Write", files: [{ key: "path", access: "write", folder: true }] }],
  [
    "edit_file",
    {
      like: "Edit",
      // It answers with a diff, which shows the file.
      files: [
        { key: "path", access: "write" },
        { key: "path", access: "read" },
      ],
    },
  ],
  [
    "move_file",
    {
      like: "Write",
      // A file that is moved can be read under its new name.
      files: [
        { key: "source", access: "write", recursive: true },
        { key: "source", access: "read", recursive: true },
        { key: "destination", access: "write", from: "source", replaces: true },
      ],
    },
  ],
]);
