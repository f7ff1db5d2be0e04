/** Has no width, and sets a character apart from the syntax that Gemini CLI would take it for. */
const JOINER = "\u2060";
const AT = `${JOINER}\uff20`;

/** A user's prompt in which Gemini CLI finds no `@file` and no `/command`. */
export const hideSyntax = (prompt: string): string =>
  prompt.replaceAll("@", AT).replace(/^(?=\/)/, JOINER);

/** The prompt as it was, for the model. */
export const restoreSyntax = (text: string): string =>
  text.replaceAll(AT, "@").replaceAll(`${JOINER}/`, "/");

/** For a system prompt, in which Gemini CLI fills in these variables and has no escape. */
export const withoutVariables = (prompt: string): string =>
  prompt.replace(
    /\$(?=\{(?:AgentSkills|SubAgents|AvailableTools|[^\s{}]+_ToolName)\})/g,
    `$$${JOINER}`,
  );

/** For an instruction file, in which `@path` is an import. */
export const withoutImports = (prompt: string): string => prompt.replace(/(?<!\S)@/g, `${JOINER}@`);
