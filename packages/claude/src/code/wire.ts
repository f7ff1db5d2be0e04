/** A JSON object. */
export type Fields = Record<string, unknown>;

/** A block of a message, with the fields that we read. */
export interface Block {
  readonly type: string;
  readonly id?: string;
  readonly name?: string;
  readonly input?: Fields;
  readonly is_error?: boolean;
  readonly tool_use_id?: string;
  readonly content?: unknown;
}

/** What Claude Code adds about the result of one call. */
export interface ResultNote {
  readonly id: string;
  readonly permission_decision?: { readonly decision?: string };
}

/** A question from Claude Code. */
export type HostRequest =
  | { readonly subtype: "hook_callback"; readonly input: Fields }
  | { readonly subtype: "mcp_message"; readonly message: Fields }
  | PermissionRequest;

/** Claude Code would show its own approval prompt. */
export interface PermissionRequest {
  readonly subtype: "can_use_tool";
  readonly tool_name: string;
  readonly input: Fields;
  readonly tool_use_id: string;
  readonly decision_reason?: string;
}

/** The first message of a turn. */
export interface InitMessage {
  readonly type: "system";
  readonly subtype: "init";
  readonly session_id: string;
  readonly model: string;
  readonly tools: string[];
  readonly skills: string[];
}

/** The lines of Claude Code's stream-json output that we read. It sends others too. */
export type HostMessage =
  | InitMessage
  | {
      readonly type: "system";
      readonly subtype: "permission_denied";
      readonly tool_use_id: string;
      readonly message: string;
    }
  | {
      readonly type: "assistant" | "user";
      readonly message: { content: string | Block[] };
      readonly tool_result_meta?: ResultNote[];
    }
  | {
      readonly type: "stream_event";
      readonly parent_tool_use_id: string | null;
      readonly event: { type: string; delta?: { text?: string } };
    }
  | {
      readonly type: "result";
      readonly subtype: string;
      readonly is_error: boolean;
      readonly result?: string;
      readonly errors?: string[];
    };

/** The lines that carry requests, in either direction. */
export type ControlMessage =
  | { readonly type: "control_request"; readonly request_id: string; readonly request: HostRequest }
  | {
      readonly type: "control_response";
      readonly response: { request_id: string; response?: unknown; error?: string };
    };
