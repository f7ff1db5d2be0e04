import type { Approval, Turn } from "@personakit/core";
import { isFields, stringifyJson } from "../../protocol/json.js";
import type { Client } from "../client.js";
import type { Job } from "../job.js";

const MAX_SHOWN = 1000;
const NO_FIELDS = { type: "object", properties: {} };

/** Puts an `ask` to the user as an elicitation. Undefined if the client cannot show a form. */
export function approverFor(client: Client, job: Job): Turn["approve"] {
  const { elicitation } = client.capabilities;
  if (!isFields(elicitation) || (elicitation.url && !elicitation.form)) return undefined;
  return (approval) =>
    new Promise((resolve, reject) => {
      const id = client.nextId();
      const params = { message: describe(approval), requestedSchema: NO_FIELDS };
      job.waitFor(client, id);
      client.ask({ id, method: "elicitation/create", params }, ({ result, error }) =>
        result ? resolve(result.action === "accept") : reject(new Error(String(error?.message))),
      );
    });
}

/** Each argument is cut on its own, so that a long one cannot push another out of sight. */
function describe({ call, reason }: Approval): string {
  const lines = Object.entries(call.input ?? {}).map(([key, value]) => {
    const text = `${key}: ${stringifyJson(value)}`;
    const rest = text.length - MAX_SHOWN;
    return rest > 0 ? `${text.slice(0, MAX_SHOWN)}… (${rest} more characters)` : text;
  });
  return [`Allow ${call.tool}?`, reason, ...lines].map(showControls).join("\n");
}

function showControls(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
