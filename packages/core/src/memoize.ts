/** Computes the value of each key once. */
export function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  let known: Map<string, Value> | undefined;
  return (key) => {
    known ??= new Map();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
