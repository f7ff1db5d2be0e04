import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

/** The middle value. */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs each sampler once a round and returns its median, under the same key. Taking turns, in a
 * rotating order, spreads the machine's noise over all contenders alike.
 */
export async function compare(samplers, { rounds = 15, warmUp = 3 } = {}) {
  const entries = Object.entries(samplers).map(([name, take]) => ({ name, take, samples: [] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (let turn = 0; turn < entries.length; turn++) {
      const { take, samples } = entries[(round + turn) % entries.length];
      const sample = await take();
      if (round >= warmUp) samples.push(sample);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)]));
}

/** A sampler for quick synchronous work: the mean milliseconds an input, over `span` ms or more. */
export function perInput(inputs, work, span = 20) {
  return () => {
    const start = performance.now();
    let passes = 0;
    do {
      // Using the result keeps the compiler from dropping the work.
      for (const input of inputs) if (work(input) === undefined) throw new Error("No result");
      passes++;
    } while (performance.now() - start < span);
    return (performance.now() - start) / (passes * inputs.length);
  };
}

/** A sampler for a round trip: the median milliseconds of `count` in a row. */
export function perRequest(count, request) {
  return async () => {
    const times = [];
    while (times.length < count) {
      const start = performance.now();
      await request();
      times.push(performance.now() - start);
    }
    return median(times);
  };
}

/** A sampler for a whole process, by default `node`, which must succeed and print what `expect` matches. */
export function perProcess(args, { expect = /^/, program = process.execPath, ...options } = {}) {
  // Settings such as NODE_EXTRA_CA_CERTS slow every start, which would flatter a ratio.
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  return () => {
    const start = performance.now();
    const result = spawnSync(program, args, { encoding: "utf8", env, ...options });
    const time = performance.now() - start;
    assert.equal(result.status, 0, result.stderr);
    assert.match(result.stdout, expect);
    return time;
  };
}
