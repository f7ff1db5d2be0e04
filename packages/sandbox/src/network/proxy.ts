import type { Socket } from "node:net";
import type { Block } from "../block.js";
import type { Env } from "../shims/context.js";
import type { NetworkPlan } from "./network-plan.js";

/** The variables that lead programs to a proxy on this port, and keep the run's own servers out of it. */
export function proxyVariables(port: number): Record<string, string | undefined> {
  const url = `http://127.0.0.1:${port}`;
  const values = {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    ALL_PROXY: undefined,
    NO_PROXY: "localhost,127.0.0.1,::1,0.0.0.0,.localhost,127.0.0.0/8",
  };
  const npm = {
    npm_config_proxy: undefined,
    npm_config_https_proxy: undefined,
    npm_config_noproxy: undefined,
  };
  const lower = Object.entries(values).map(([name, value]) => [name.toLowerCase(), value]);
  return {
    ...values,
    ...Object.fromEntries(lower),
    ...npm,
    NODE_USE_ENV_PROXY: "1",
    // Otherwise any npm command would end with a note on its own search for updates.
    npm_config_update_notifier: "false",
  };
}

/** Serves a connection as an HTTP proxy that reaches only what the plan allows. It loads on first use. */
export function createProxy(
  network: NetworkPlan,
  env: Env,
  report: (block: Block) => void,
): (socket: Socket) => void {
  async function start() {
    const { RequestError, Server } = await import("proxy-chain");
    const proxy = new Server({
      prepareRequestFunction({ hostname, port, isHttp }) {
        const host = new URL(`http://${hostname}`).hostname.replace(/\.+$/, "");
        const block = network.check(host, port);
        if (!block) return { upstreamProxyUrl: usersProxy(env, host, isHttp) };
        report(block);
        const refusal = new RequestError(`${block.decision.reason} ${block.decision.hint}`, 403);
        // The library knows its error by the name of the class, which a minified bundle changes.
        throw Object.assign(refusal, { name: "RequestError" });
      },
    });
    // The program sees each failure as its own connection's.
    return proxy.on("requestFailed", () => {}).server;
  }
  let server: ReturnType<typeof start> | undefined;
  return (socket) => {
    server ??= start();
    socket.on("error", () => socket.destroy());
    server.then(
      (http) => http.emit("connection", socket),
      () => socket.destroy(),
    );
  };
}

/** The proxy through which the user's own programs would reach a host. */
function usersProxy(env: Env, host: string, isHttp: boolean): string | undefined {
  const read = (name: string) => env[name] || env[name.toUpperCase()];
  const direct = (read("no_proxy") ?? "").split(/[\s,]+/).filter(Boolean);
  const isDirect = direct.some(
    (entry) => entry === "*" || `.${host}`.endsWith(`.${entry.replace(/^\*?\.|:\d+$/g, "")}`),
  );
  const url = isDirect
    ? undefined
    : read(isHttp ? "http_proxy" : "https_proxy") || read("all_proxy");
  return url && !url.includes("://") ? `http://${url}` : url || undefined;
}
