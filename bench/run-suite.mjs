// Runs one suite and prints its table.
import { formatTable } from "./table.mjs";

const [name] = process.argv.slice(2);
const { default: suite } = await import(`./suites/${name}.mjs`);
console.log(`\n## ${name}\n\n${formatTable(await suite())}`);
