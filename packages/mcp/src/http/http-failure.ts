import { LoginError } from "../oauth/login-error.js";
import { type Fields, isFields } from "../protocol/json.js";

/** The HTTP status that one of the SDK's errors reports. */
export function statusOf(error: unknown): number | undefined {
  const { name, data } = error as { name?: unknown; data?: { status?: unknown } };
  if (name === "InsufficientScopeError") return 403;
  return typeof data?.status === "number" ? data.status : undefined;
}

/** The JSON-RPC error in the body of a 4xx. A refusal of credentials is left out: it can quote them. */
export function errorInBody(error: unknown): Fields | undefined {
  const status = statusOf(error) ?? 0;
  if (status < 400 || status >= 500 || status === 401 || status === 403) return undefined;
  try {
    const body = JSON.parse((error as { data: { text: string } }).data.text) as Fields;
    const found = body.jsonrpc === "2.0" && isFields(body.error) ? body.error : {};
    return typeof found.code === "number" && typeof found.message === "string" ? found : undefined;
  } catch {
    return undefined;
  }
}

/** The SDK's errors can quote the URL or the server's reply, and either can hold a secret. */
export function withoutSecrets(error: unknown): Error {
  if (error instanceof LoginError) return error;
  const status = statusOf(error);
  if (status === undefined) {
    const { cause } = error as { cause?: { code?: unknown } };
    return new Error(
      typeof cause?.code === "string"
        ? `The connection failed (${cause.code}). Check the url, and that the server is running.`
        : "The url gave no MCP answer. Check that it is a Streamable HTTP endpoint.",
    );
  }
  if (status < 400)
    return new Error(`HTTP ${status}: a redirect was not followed. Use the final url.`);
  if (status === 508) return new Error("Its url is this gateway. Remove the entry.");
  const cure = status === 401 || status === 403 ? " Check the credentials in its headers." : "";
  return new Error(`HTTP ${status}.${cure}`);
}
