/**
 * Freezes plain data at every depth, so that no caller can lift a limit by accident. A part that is
 * frozen already, such as a parent's rule, is passed over.
 */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    (Array.isArray(value) ? value : Object.values(value)).forEach(deepFreeze);
    Object.freeze(value);
  }
  return value;
}
