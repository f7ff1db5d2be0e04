// A real Temporal server, a real S3 store and real workers, all on loopback. The benchmark uses it too.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { S3 } from "@aws-sdk/client-s3";
import { Connection } from "@temporalio/client";
import { freePorts } from "../../core/test/free-ports.mjs";
import { fetched } from "../../host-kit/test/fetched.mjs";

const own = fileURLToPath(new URL("..", import.meta.url));
const main = join(own, "../../apps/cli/dist/main.js");
const PACKAGES = { temporal: "temporalio-cli", weed: "seaweedfs" };

/** Tries `check` until it gives something, for at most two minutes. */
async function until(check, what) {
  for (const end = Date.now() + 120_000; Date.now() < end; await sleep(50)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what()}`);
}

/** Waits until a program has written this to standard error. */
export function hasSaid(child, text) {
  const check = () => {
    if (child.said.includes(text)) return true;
    if (child.stderr.closed) throw new Error(`It ended without saying ${text}:\n${child.said}`);
  };
  return until(check, () => `${text} in ${child.said}`);
}

/** Installs the package as a user has it, with the whole of Temporal's worker. */
function install(modules) {
  const target = join(modules, "@personakit/temporal");
  for (const name of ["package.json", "dist"])
    fs.cpSync(join(own, name), join(target, name), { recursive: true });
  const { version } = JSON.parse(
    fs.readFileSync(join(own, "node_modules/@temporalio/worker/package.json")),
  );
  const whole = fetched(`@temporalio/worker@${version}`);
  for (const name of Object.keys(
    JSON.parse(fs.readFileSync(join(own, "package.json"))).dependencies,
  )) {
    const from = fs.existsSync(join(whole, name)) ? whole : join(own, "node_modules");
    fs.mkdirSync(dirname(join(modules, name)), { recursive: true });
    fs.symlinkSync(fs.realpathSync(join(from, name)), join(modules, name));
  }
}

export class Cluster {
  base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "pk-temporal-")));
  modules = join(this.base, "node_modules");
  store = `file://${this.base}/store`;
  /** What the store's client needs. */
  env = {};
  #children = new Set();
  #server;
  #port;

  /** Starts a program. Its `said` and `printed` grow with its output, and `ended` gives its status. */
  spawn(program, args, options) {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
    Object.assign(child, { said: "", printed: "" });
    child.stdout.on("data", (chunk) => (child.printed += chunk));
    child.stderr.on("data", (chunk) => (child.said += chunk));
    child.ended = once(child, "close").then(
      ([status]) => status,
      () => {
        child.missing = `This needs ${program} on PATH. Run \`micromamba create -y -p DIR -c conda-forge ${PACKAGES[program]}\` and add DIR/bin.`;
      },
    );
    this.#children.add(child);
    return child;
  }

  /** Runs `persona pipeline`, with the flags that name this cluster unless `bare`. */
  persona(args, { cwd, env, bare = false, nodeFlags = [] }) {
    const flags = bare ? [] : ["--temporal", this.address, "--store", this.store];
    const line = [...nodeFlags, main, "pipeline", ...args, ...flags];
    return this.spawn(process.execPath, line, { cwd, env: { ...this.env, ...env } });
  }

  async #serve(program, args, isUp) {
    const child = this.spawn(program, args, {
      cwd: this.base,
      env: { PATH: process.env.PATH, HOME: this.base },
    });
    await until(
      async () => {
        if (child.missing || child.exitCode !== null) throw new Error(child.missing ?? child.said);
        return isUp().then(
          () => true,
          () => false,
        );
      },
      () => child.said,
    );
    return child;
  }

  async startServer() {
    if (!this.#port) install(this.modules);
    this.#port ??= (await freePorts(1))[0];
    this.address = `127.0.0.1:${this.#port}`;
    const args = [
      "server",
      "start-dev",
      "--headless",
      "--ip",
      "127.0.0.1",
      "--port",
      this.#port,
      "-f",
      "temporal.db",
    ];
    this.#server = await this.#serve("temporal", args, async () => {
      const connection = await Connection.connect({ address: this.address, connectTimeout: 500 });
      await connection.workflowService
        .describeNamespace({ namespace: "default" })
        .finally(() => connection.close());
    });
  }

  async killServer() {
    this.#server.kill("SIGKILL");
    await this.#server.ended;
  }

  /** Makes `store` a bucket on SeaweedFS. */
  async startS3() {
    const ports = await freePorts(8);
    const [accessKeyId, secretAccessKey] = ["test-access-key", "test-secret-key"];
    const endpoint = `http://127.0.0.1:${ports[6]}`;
    const identity = {
      name: "test",
      credentials: [{ accessKey: accessKeyId, secretKey: secretAccessKey }],
      actions: ["Admin"],
    };
    fs.writeFileSync(join(this.base, "s3.json"), JSON.stringify({ identities: [identity] }));
    fs.mkdirSync(join(this.base, "weed"));
    const args = [
      ..."server -dir=weed -ip=127.0.0.1 -s3 -s3.config=s3.json -s3.port.iceberg=0".split(" "),
      ..."-master.telemetry=false -volume.max=50 -master.volumeSizeLimitMB=512 -master.electionTimeout=1s".split(
        " ",
      ),
      ...["filer", "s3"].map((part) => `-${part}.localSocket=${part}.sock`),
      ...["master", "volume", "filer", "s3"].flatMap((part, index) => [
        `-${part}.port=${ports[index * 2]}`,
        `-${part}.port.grpc=${ports[index * 2 + 1]}`,
      ]),
    ];
    const credentials = { accessKeyId, secretAccessKey };
    const s3 = new S3({
      endpoint,
      credentials,
      region: "us-east-1",
      forcePathStyle: true,
      maxAttempts: 1,
    });
    await this.#serve("weed", args, async () => {
      await s3.createBucket({ Bucket: "runs" }).catch(() => {});
      await s3.putObject({ Bucket: "runs", Key: "ready", Body: "yes".repeat(1000) });
    });
    this.store = "s3://runs/team";
    this.env = {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
    };
  }

  /** A worker with a home, a temporary folder and a working folder of its own. */
  async startWorker(args = [], env = {}) {
    const folder = fs.mkdtempSync(join(this.base, "worker-"));
    const [HOME, TMPDIR, cwd] = ["home", "tmp", "cwd"].map((name) => join(folder, name));
    for (const each of [HOME, TMPDIR, cwd]) fs.mkdirSync(each);
    const worker = this.persona(["worker", ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME, TMPDIR, ...env },
    });
    await hasSaid(worker, "ready");
    return Object.assign(worker, { TMPDIR, HOME });
  }

  /** The texts of the files of this name in all workers' temporary folders. */
  workspaceFiles(name) {
    const { stdout } = spawnSync("find", [this.base, "-path", `*/tmp/*/${name}`], {
      encoding: "utf8",
    });
    return stdout
      .split("\n")
      .filter(Boolean)
      .map((path) => fs.readFileSync(path, "utf8"));
  }

  async close() {
    for (const child of this.#children) child.kill("SIGKILL");
    await Promise.all([...this.#children].map(({ ended }) => ended));
    fs.rmSync(this.base, { recursive: true, force: true, maxRetries: 5 });
  }
}
