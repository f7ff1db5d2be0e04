// What the wires of the scripted model share.

/** The text of a string, or of a list of parts. */
export const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("\n");

/** Whether the system prompt is a host's own, for a title or a summary. */
export const asksForLabel = ({ system }) => /\btitle\b|summar/i.test(system);
