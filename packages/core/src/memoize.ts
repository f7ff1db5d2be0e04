/** Computes the value of each key once. */
export function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  let known: Map<string, Value> | undefined;
  return (key) => {
    known ??= new Map();
    if (known.has(key)) return known.get(key) as Value;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}
