// Checks the built packages against a folder of other projects' rules, personas, commands and pipelines.
import { checkCommands } from "./commands.mjs";
import { checkDiscovery } from "./discovery.mjs";
import { checkDrafts } from "./drafts.mjs";
import { checkImport } from "./import.mjs";
import { checkPipelines } from "./pipelines.mjs";
import { checkRules } from "./rules.mjs";

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("Usage: node scripts/corpus/check.mjs FOLDER");
  process.exit(2);
}

const failures = [
  ...checkRules(corpus),
  ...checkImport(corpus),
  ...checkDiscovery(corpus),
  ...checkCommands(corpus),
  ...(await checkDrafts(corpus)),
  ...(await checkPipelines(corpus)),
];
for (const failure of failures) console.error(failure);
process.exitCode = failures.length > 0 ? 1 : 0;
