import type { ParameterOperation } from "unbash";
import { compileWildcard } from "../../persona/matching/wildcard.js";
import { fillUnknown, isKnown, type Word } from "../words.js";
import { isSurelyAssigned } from "./assignments.js";
import { tempFolder } from "./exact-output.js";
import type { Expander } from "./expander.js";
import type { Fields } from "./fields.js";

/** An operand that expands nothing, and whose only wildcard is `*`. */
const PLAIN_OPERAND = /^[\w ./*:,=@+-]*$/;
/** Each start or end of the value is tried against the pattern. */
const MAX_TRIMMED_LENGTH = 512;

/** What a variable stands for this time round, if the line surely gave it one of a list of values. */
export function exactValue(
  expander: Expander,
  name: string,
  fields: Fields,
  quoted: boolean,
): Word | undefined {
  const { line, context } = expander;
  const { variables, project } = line.state;
  let values: readonly Word[] | undefined;
  if (isSurelyAssigned(name, context)) values = variables.allValuesOf(name);
  else if (name === "TMPDIR" && !context.runner && project.fs.variable?.(name)) {
    const folder = tempFolder(line, context);
    values = folder === undefined ? undefined : [folder];
  }
  return values && fields.takes(values, quoted) ? expander.pick(name, values) : undefined;
}

/** Expands `"${name[@]}"` if the line gives its items, and says whether it does. */
export function addItems(
  expander: Expander,
  name: string,
  fields: Fields,
  quoted: boolean,
): boolean {
  const { line, context } = expander;
  const { variables } = line.state;
  if (!fields.splits || line.isCostly || !isSurelyAssigned(name, context)) return false;
  const items = variables.itemsOf(name);
  if (!items?.length || expander.isAssociative(name)) return false;
  if (!quoted && !(fields.takes(items, false) && items.every((item) => /^[\w./=:-]+$/.test(item))))
    return false;
  variables.followed = true;
  items.forEach((item, at) => {
    line.spend(1 + (item.length >> 4));
    if (at > 0) fields.end();
    fields.addText(item);
  });
  return true;
}

/** The result of `${name:-…}`, `${name%…}` and the like, where the value and a plain operand give it. */
export function operate(
  { line, context }: Expander,
  name: string,
  value: Word | undefined,
  operation: ParameterOperation,
): Word | undefined {
  if (operation.type !== "Default" && operation.type !== "Remove") return undefined;
  const { operator, operand } = operation;
  if (!PLAIN_OPERAND.test(operand.text)) return undefined;
  if (operation.type === "Default") {
    if (name === "TMPDIR" && operator === ":-" && operand.text === "/tmp" && !context.runner)
      return value || tempFolder(line, context);
    return value && fillUnknown(value, "") && !operator.endsWith("+") ? value : undefined;
  }
  if (value === undefined || !isKnown(value) || value.length > MAX_TRIMMED_LENGTH) return undefined;
  line.spend(value.length);
  const matches = compileWildcard(operand.text);
  const fromStart = operator.startsWith("#");
  for (let step = 0; step <= value.length; step++) {
    const length = operator.length === 2 ? value.length - step : step;
    const cut = fromStart ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (matches(fromStart ? head : tail)) return fromStart ? tail : head;
  }
  return value;
}
