import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { fetched } from "../../../../packages/host-kit/test/fetched.mjs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** An npm registry and a Python index on loopback. It holds these packages with all that they need, and these wheels. */
export async function startRegistry(specs, wheels) {
  const pages = new Map();
  const server = createServer((request, response) => {
    const [type, body] = pages.get(decodeURIComponent(request.url)) ?? [];
    if (body) response.writeHead(200, { "content-type": type }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `localhost:${server.address().port}`;

  const packages = new Map();
  for (const folder of specs.map(fetched).flatMap(installedIn)) {
    const manifest = readJson(join(folder, "package.json"));
    const { name, version } = manifest;
    const path = `/${name}/-/${basename(name)}-${version}.tgz`;
    const tarball = pack(folder);
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const dist = { tarball: `http://${host}${path}`, integrity };
    const versions = { ...packages.get(name), [version]: { ...manifest, dist } };
    const listing = { name, "dist-tags": { latest: version }, versions };
    packages.set(name, versions);
    pages.set(`/${name}`, ["application/json", JSON.stringify(listing)]);
    pages.set(path, ["application/octet-stream", tarball]);
  }
  for (const { name, file, bytes } of wheels) {
    pages.set(`/simple/${name}/`, ["text/html", `<!DOCTYPE html><a href="/${file}">${file}</a>`]);
    pages.set(`/${file}`, ["application/octet-stream", bytes]);
  }

  return {
    host,
    /** The files with which a user points pnpm and pip at it. */
    settings: {
      "~/.npmrc": `registry=http://${host}/\nupdate-notifier=false\n`,
      "~/.config/pip/pip.conf": `[global]\nindex-url = http://${host}/simple/\ndisable-pip-version-check = true\n`,
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function installedIn(modules) {
  const { packages } = readJson(join(modules, ".package-lock.json"));
  return Object.keys(packages).map((path) => join(dirname(modules), path));
}

function pack(folder) {
  const args = ["-c", "--exclude=node_modules", "-C", dirname(folder), "-f-", basename(folder)];
  return gzipSync(execFileSync("tar", args, { maxBuffer: Infinity }), { level: 1 });
}

const ZIP = `import io, json, sys, zipfile
made = io.BytesIO()
with zipfile.ZipFile(made, "w") as wheel:
    for name, text in json.load(sys.stdin).items():
        wheel.writestr(name, text)
sys.stdout.buffer.write(made.getvalue())`;

/** Version 1.0 of a package of one module, whose `main` is a command of the same name. */
export function buildWheel(name, source) {
  const info = `${name}-1.0.dist-info`;
  const files = {
    [`${name}.py`]: source,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
  };
  const record = [...Object.keys(files), `${info}/RECORD`].map((file) => `${file},,\n`).join("");
  const input = JSON.stringify({ ...files, [`${info}/RECORD`]: record });
  const bytes = execFileSync("python3", ["-c", ZIP], { input });
  return { name, file: `${name}-1.0-py3-none-any.whl`, bytes };
}
