// What the Personakit packages share. It is no public API, and may change in a minor release.

// Adapters

export { countingCheck } from "../adapter/call-tally.js";
export { asAdapter } from "../adapter/compile-for.js";
export { ProgramFiles } from "../adapter/program-files.js";
export { escapesSandbox, limitsPastText } from "../adapter/report-limits.js";
export { needsSandbox } from "../policy/reach/advisory-limits.js";

// Reading files, and reporting their mistakes

export type { Place } from "../diagnostics.js";
export { resolveLinks } from "../file-system.js";
export { hasCustomFormat } from "../formats/choose-format.js";
export { splitFrontmatter } from "../formats/frontmatter.js";
export { lookalikesIn } from "../formats/lookalikes.js";
export { cleanText, readText } from "../formats/read-text.js";
export { splitReference } from "../formats/reference.js";
export { parseWithStars } from "../formats/sloppy-yaml.js";
export { isMapping, type Located } from "../formats/yaml.js";
export { didYouMean, suggest } from "../suggest.js";

// Personas, rules and tools

export { atWidest } from "../persona/at-widest.js";
export { deepFreeze } from "../persona/freeze.js";
export { NO_PERSONA } from "../persona/no-persona.js";
export { asParent, isRuleSet, parentNames } from "../persona/rule-set.js";
export { patternOf } from "../persona/rules/path-pattern.js";
export { STORES_RULE } from "../policy/closed-stores.js";
export { conditionalRulesOf } from "../policy/conditions/rules-of-tool.js";
export { coverBy } from "../policy/cover/cover.js";
export { authorsReason } from "../policy/decision.js";
export { DOMAINS_KEY } from "../policy/domain-limits.js";
export { checkAsRun } from "../policy/reach/check-as-run.js";
export { namesRemoteBranch } from "../policy/shell/default-branch.js";
export { type ProgramLimits, programLimits } from "../policy/shell/program-limits.js";
export { quoteWord } from "../quote-word.js";
export { isHarmlessSetting } from "../shell/programs/git/settings.js";
export { findBuiltInTool } from "../tools/built-in-tools.js";
export { mainKeysOf, profileHostTool, profileTool } from "../tools/tool-profile.js";

// What a shell line does, and which allows cover it

export { Project } from "../paths/project.js";
export { hostOf, isLoopback } from "../persona/rules/domain.js";
export { mayRunCode } from "../policy/reach/code-runners.js";
export { CommandGrant } from "../policy/shell/command-grant.js";
export { analyzeLine } from "../shell/analysis/analyze-line.js";
export type { LineEffects, ShellCommand } from "../shell/analysis/effects.js";
export { programFinder } from "../shell/programs/index.js";
export { UNKNOWN_PROGRAM } from "../shell/programs/parse-arguments.js";
export { fillUnknown, isKnown } from "../shell/words.js";

// The machine: the project root, paths, programs and processes

export { groupBy } from "../group-by.js";
export { compileWildcard } from "../persona/matching/wildcard.js";
export { createDomainLimits } from "../policy/domain-limits.js";
export { findRepository, resolveRoot } from "../project-root.js";
export { FileTally } from "../system/file-tally.js";
export { runGit, runGitSync } from "../system/git.js";
export { type CommandFacts, inspectCommand } from "../system/inspect-command.js";
export { isWithin, realPath } from "../system/local-paths.js";
export { watchProcessGroup } from "../system/process-group.js";
export { findProgram, isProgram, splitPath } from "../system/programs.js";
export { projectFolders } from "../system/project-folders.js";
export { launchesFolder, loginFolder, stateFolder } from "../system/state-folder.js";
export { afterThisProcess } from "../system/watchdog.js";

// The log

export { createBlanker } from "../log/blank-secrets.js";
export type { LogRecord } from "../log/record.js";
export { soundsSecret } from "../log/secret-names.js";
export { type RunSummary, summarizeRun } from "../log/summarize-run.js";
export { type FoundLog, findLog, listLogs, readLog } from "../system/read-log.js";
export { type OpenLogOptions, openLog, type RunLog } from "../system/run-log.js";
