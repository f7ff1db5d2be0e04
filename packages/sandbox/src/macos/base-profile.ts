import { PersonaError } from "@personakit/core";

/** Services that sandbox-runtime leaves closed, and that ordinary work needs. */
const SERVICES = [
  // File watchers.
  "com.apple.FSEvents",
  // Programs that ask the system for its name servers and proxies.
  "com.apple.SystemConfiguration.configd",
  "com.apple.SystemConfiguration.DNSConfiguration",
];

let base: Promise<string> | undefined;

/** The start of every profile: it refuses all but what programs need of the system. No file and no network is open. */
export function baseProfile(): Promise<string> {
  base ??= load();
  return base;
}

/**
 * The library's rules for files are left out. They lock names such as `.vscode` beneath this
 * process's folder, whatever the project is, and an allow cannot lie inside a deny.
 */
async function load(): Promise<string> {
  const { wrapCommandWithSandboxMacOS } = await import(
    "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js"
  );
  const line = wrapCommandWithSandboxMacOS({
    command: "personakit",
    binShell: "/bin/sh",
    needsNetworkRestriction: true,
    readConfig: undefined,
    writeConfig: undefined,
    allowMachLookup: SERVICES,
    // This opens trustd, without which Go programs such as gh cannot check a certificate.
    enableWeakerNetworkIsolation: true,
  });
  // It gives the profile only as a quoted word of a shell line.
  const [quoted] = /\(version 1\)\n.*?(?=\n; Network\n)/s.exec(line) ?? [];
  if (quoted) return quoted.replaceAll(`'"'"'`, "'");
  const message =
    "This @anthropic-ai/sandbox-runtime is not the version that Personakit names. Install again.";
  throw PersonaError.of("sandbox-failed", message);
}
