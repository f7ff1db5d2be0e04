import { patternOf } from "../persona/rules/path-pattern.js";

/** Where programs keep the user's logins. Each is a path pattern, and a folder stands for all in it. */
const CREDENTIAL_STORES: readonly string[] = [
  // Keys
  "~/.ssh",
  "~/.gnupg",
  "~/.config/sops/age",
  "~/.android/adbkey",
  // Clouds and clusters
  "~/.aws",
  "~/.azure",
  "~/.config/gcloud",
  "~/.boto",
  "~/.s3cfg",
  "~/.oci",
  "~/.kube",
  "~/.config/doctl",
  "~/.config/hcloud",
  "~/.config/rclone",
  "~/.config/argocd",
  "~/.fly/config.yml",
  "~/.config/.wrangler/config",
  "~/.config/netlify/config.json",
  "~/.config/configstore/firebase-tools.json",
  "~/.local/share/com.vercel.cli/auth.json",
  "~/.terraform.d/credentials.tfrc.json",
  "~/.terraformrc",
  "~/.pulumi/credentials.json",
  "~/.vault-token",
  "~/.config/stripe",
  "/run/secrets/kubernetes.io",
  "/run/secrets/eks.amazonaws.com",
  // Container and package registries
  "~/.docker/config.json",
  "~/.config/containers/auth.json",
  "~/.config/helm/registry",
  "~/.config/helm/repositories.yaml",
  "~/.npmrc",
  "~/.yarnrc",
  "~/.yarnrc.yml",
  "~/.config/pnpm/rc",
  "~/.bunfig.toml",
  "~/.pypirc",
  "~/.config/pypoetry/auth.toml",
  "~/.local/share/uv/credentials",
  "~/.cargo/credentials",
  "~/.cargo/credentials.toml",
  "~/.gem/credentials",
  "~/.local/share/gem/credentials",
  "~/.composer/auth.json",
  "~/.config/composer/auth.json",
  "~/.m2/settings-security.xml",
  "~/.cache/huggingface/token",
  "~/.cache/huggingface/stored_tokens",
  // Forges
  "~/.netrc",
  "~/.git-credentials",
  "~/.config/git/credentials",
  "~/.config/gh/hosts.yml",
  "~/.config/hub",
  "~/.config/glab-cli/config.yml",
  "~/.config/tea/config.yml",
  "~/Library/Application Support/glab-cli/config.yml",
  "~/Library/Application Support/tea/config.yml",
  // Databases
  "~/.pgpass",
  "~/.pg_service.conf",
  "~/.my.cnf",
  "~/.mylogin.cnf",
  // Histories, where logins that were typed stay
  "~/.bash_history",
  "~/.zsh_history",
  "~/.local/share/fish/fish_history",
  "~/.psql_history",
  "~/.mysql_history",
  // Keyrings and password managers
  "~/.local/share/keyrings",
  "~/.local/share/kwalletd",
  "~/.local/share/python_keyring",
  "~/.password-store",
  "~/.config/op",
  "~/Library/Keychains",
  // Browsers' cookies and saved passwords
  "~/.mozilla/firefox",
  "~/.config/mozilla/firefox",
  "~/snap/firefox/common/.mozilla",
  "~/snap/chromium/common/chromium",
  "~/.config/google-chrome",
  "~/.config/chromium",
  "~/.config/microsoft-edge",
  "~/.config/BraveSoftware",
  "~/Library/Cookies",
  "~/Library/Containers/com.apple.Safari",
  "~/Library/Application Support/Firefox",
  "~/Library/Application Support/Google/Chrome",
  "~/Library/Application Support/Chromium",
  "~/Library/Application Support/Microsoft Edge",
  "~/Library/Application Support/BraveSoftware",
  // Our own logins to MCP servers, and the keys of running hosts' hooks. No variable moves them
  "~/.local/state/personakit/oauth",
  "~/.local/state/personakit/launches",
  // Agent hosts
  "~/.claude/.credentials.json",
  "~/.claude.json",
  "~/.claude.json.backup",
  "~/.claude/backups",
  "~/.codex/auth.json",
  "~/.codex/.credentials.json",
  "~/.codex/.env",
  "~/.gemini/oauth_creds.json",
  "~/.gemini/mcp-oauth-tokens.json",
  "~/.gemini/.env",
  "~/.local/share/opencode/auth.json",
  "~/.local/share/opencode/mcp-auth.json",
  "~/.local/share/opencode/opencode.db",
  "~/.local/share/opencode/opencode.db-wal",
  "~/.local/state/opencode/service.json",
  "~/.config/opencode/service.json",
  "~/.copilot/config.json",
  "~/.config/github-copilot",
  "~/.config/cursor/auth.json",
  // The variables of running programs, which hold the secrets that commands are not given
  "/proc/*/environ",
  "/proc/*/task/*/environ",
];

/** The variables that move a store, or the folder that holds some, with the usual place. */
const MOVED_BY: readonly (readonly [variable: string, usual: string])[] = [
  ["XDG_CONFIG_HOME", "~/.config"],
  ["XDG_DATA_HOME", "~/.local/share"],
  ["XDG_CACHE_HOME", "~/.cache"],
  ["GNUPGHOME", "~/.gnupg"],
  ["AWS_SHARED_CREDENTIALS_FILE", "~/.aws"],
  ["AWS_WEB_IDENTITY_TOKEN_FILE", "~/.aws"],
  ["AZURE_CONFIG_DIR", "~/.azure"],
  ["CLOUDSDK_CONFIG", "~/.config/gcloud"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "~/.config/gcloud"],
  ["KUBECONFIG", "~/.kube"],
  ["DOCKER_CONFIG", "~/.docker"],
  ["REGISTRY_AUTH_FILE", "~/.config/containers/auth.json"],
  ["NPM_CONFIG_USERCONFIG", "~/.npmrc"],
  ["npm_config_userconfig", "~/.npmrc"],
  ["CARGO_HOME", "~/.cargo"],
  ["HF_HOME", "~/.cache/huggingface"],
  ["NETRC", "~/.netrc"],
  ["GH_CONFIG_DIR", "~/.config/gh"],
  ["GLAB_CONFIG_DIR", "~/.config/glab-cli"],
  ["PGPASSFILE", "~/.pgpass"],
  ["PASSWORD_STORE_DIR", "~/.password-store"],
  ["CLAUDE_CONFIG_DIR", "~/.claude"],
  ["CODEX_HOME", "~/.codex"],
  ["COPILOT_HOME", "~/.copilot"],
];

/** `CREDENTIAL_STORES`, and the places to which the user's variables move them. */
export function credentialStores(variable: (name: string) => string | undefined): string[] {
  const stores = [...CREDENTIAL_STORES];
  for (const [name, usual] of MOVED_BY) {
    // KUBECONFIG is a list. `/dev/null` is how a user says that there is no such file.
    for (const value of variable(name)?.split(":") ?? []) {
      if (!/^~?\/./.test(value) || value === "/dev/null") continue;
      const place = patternOf(value.replace(/\/+$/, ""));
      for (const store of CREDENTIAL_STORES)
        if (`${store}/`.startsWith(`${usual}/`)) stores.push(place + store.slice(usual.length));
      if (name === "CLAUDE_CONFIG_DIR") stores.push(`${place}/.claude.json`);
    }
  }
  return stores;
}
