import { filesOfPatchCall } from "../../tools/patch.js";
import { mainKeysOf, type ToolProfile } from "../../tools/tool-profile.js";
import type { Input } from "../../tools/types.js";
import { MISSING, valuesAt } from "./condition.js";

const FILE_ARGUMENT = /^(?:file_path|path|filePath)$/;
const TEXT_ARGUMENT = /^(?:content|new_string|old_string)$/;

/**
 * The values of the argument that a rule names. One rule covers tools that call the same thing by
 * different names, so this finds what the tool will really use, and not a key that it ignores.
 */
export function argumentValues(profile: ToolProfile, input: Input, name: string): unknown[] {
  const { builtIn, known, mapped } = profile;
  const action = builtIn?.action;
  const underMainKeys = () => mainKeysOf(profile).flatMap((key) => valuesAt(input, key));
  if (action === "patch" && FILE_ARGUMENT.test(name))
    return present(filesOfPatchCall(input, mainKeysOf(profile)).map(({ path }) => path));
  if (action === "patch" && TEXT_ARGUMENT.test(name)) {
    const diffs = ["diff", "operation.diff"].flatMap((key) => valuesAt(input, key));
    return present([...underMainKeys(), ...diffs]);
  }
  const hasFile = known || action === "read" || action === "write" || action === "edit";
  if (hasFile && FILE_ARGUMENT.test(name)) return present(underMainKeys());
  const args = mapped?.args;
  return valuesAt(
    input,
    args ? name.replace(/^[^.]+/, (own) => (Object.hasOwn(args, own) && args[own]) || own) : name,
  );
}

function present(values: readonly unknown[]): unknown[] {
  const found = values.filter((value) => value !== MISSING);
  return found.length > 0 ? found : [MISSING];
}
