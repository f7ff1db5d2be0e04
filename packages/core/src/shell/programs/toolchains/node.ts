import type { Program } from "../program.js";
import { runsScriptFile } from "./runner.js";

/** Node itself, and the programs that take its options. */
export const NODE: Program = {
  syntax: "exact",
  optionsFirst: true,
  options: {
    text: `-e --eval, -C --conditions, --input-type, --title, --run, --test-name-pattern, --watch-path,
      --test-skip-pattern, --test-concurrency, --test-timeout, --test-shard, --test-reporter, --tsconfig,
      --test-reporter-destination, --disable-warning, --unhandled-rejections, --inspect-port,
      --allow-fs-read, --allow-fs-write, --cpu-prof-interval, --disable-proto, --dns-result-order,
      --experimental-default-type, --heap-prof-interval, --heapsnapshot-near-heap-limit, --icu-data-dir,
      --heapsnapshot-signal, --inspect-publish-uid, --max-http-header-size, --policy-integrity,
      --network-family-autoselection-attempt-timeout, --report-signal, --secure-heap, --secure-heap-min,
      --tls-cipher-list, --trace-event-categories, --trace-require-module, --use-largepages, --v8-pool-size`,
    flag: "-p --print, -c --check, -v --version, --test",
    code: "-r --require, --import, --experimental-loader --loader, --test-global-setup",
    codeFile: `--experimental-config-file, --openssl-config, --snapshot-blob, --build-snapshot-config,
      --experimental-sea-config, --experimental-policy`,
    read: "--env-file, --env-file-if-exists",
    write: `--redirect-warnings, --cpu-prof-name, --heap-prof-name, --report-filename, --localstorage-file,
      --cpu-prof-dir, --heap-prof-dir, --diagnostic-dir, --report-directory --report-dir, --tls-keylog,
      --trace-event-file-pattern`,
  },
  describe(call, does) {
    if (call.has("--test") && call.operands[0]) does.reads(call.operands[0]);
    else if (!call.has("-e", "-p")) runsScriptFile(call.operands, does);
    if (
      call.values("--test-reporter").some((name) => !/^(?:spec|tap|dot|junit|lcov)$/.test(name))
    ) {
      does.executes("--test-reporter");
    }
    for (const path of call.values("--test-reporter-destination")) {
      if (!/^std(?:out|err)$/.test(path)) does.writes(path, { via: "--test-reporter-destination" });
    }
  },
};
