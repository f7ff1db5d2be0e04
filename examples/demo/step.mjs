/** Prints one titled, indented part of the demo. */
export const step = (title, text) =>
  console.log(`${title}\n${text.trim().replace(/^(?=.)/gm, "  ")}\n`);
