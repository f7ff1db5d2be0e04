// What the Personakit packages share. It is no public API, and may change in a minor release.

export { asAdapter } from "../adapter/compile-for.js";
export { SandboxPaths } from "../adapter/sandbox-paths.js";
export { resolveLinks } from "../file-system.js";
export { hasCustomFormat } from "../formats/choose-format.js";
export { didYouMean } from "../formats/did-you-mean.js";
export { splitFrontmatter } from "../formats/frontmatter.js";
export { cleanText, readText } from "../formats/read-text.js";
export { splitReference } from "../formats/reference.js";
export { isMapping, type Located, parseYaml } from "../formats/yaml.js";
export { deepFreeze } from "../persona/freeze.js";
export { NO_PERSONA } from "../persona/no-persona.js";
export { normalizeDomain } from "../persona/rules/domain.js";
export { patternOf } from "../persona/rules/path-pattern.js";
export { findRepository, resolveRoot } from "../project-root.js";
export { runGit, runGitSync } from "../system/git.js";
export { isWithin, realPath } from "../system/local-paths.js";
export { watchProcessGroup } from "../system/process-group.js";
export { findProgram, isProgram, splitPath } from "../system/programs.js";
export { findBuiltInTool } from "../tools/built-in-tools.js";
