/** Freezes plain data at every depth, so that no caller can lift a limit by accident. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) {
    (Array.isArray(value) ? value : Object.values(value)).forEach(deepFreeze);
    Object.freeze(value);
  }
  return value;
}
