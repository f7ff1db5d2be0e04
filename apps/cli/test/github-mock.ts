// An Enterprise Server on loopback for the real `gh` and git. It speaks TLS, as `gh` takes no other
// scheme. Give `gh` `--repo acme/app`, since it cannot match a remote whose host has a port.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { linkProgram } from "./link-program.js";

const TOKEN = "ghs_made-up-for-tests";
const NONE = { nodes: [], totalCount: 0, pageInfo: { hasNextPage: false } };
const LOGINS = [`token ${TOKEN}`, `Bearer ${TOKEN}`, `Basic ${btoa(`x-access-token:${TOKEN}`)}`];

/**
 * Serves acme/app until the test ends, and gives `world` the real `gh`, the host and a token like
 * that of Actions. `issues` are by number. `comments` and `pulls` fill with what is posted.
 * `remote` is the address of the empty repository at `gitDir`, which takes only that token.
 */
export async function startGitHub(world, { issues = {}, defaultBranch = "main" } = {}) {
  const [key, cert, gitDir] = ["key.pem", "cert.pem", "acme/app.git"].map((name) =>
    join(world.base, name),
  );
  const signing = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock
    -addext subjectAltName=IP:127.0.0.1`.split(/\s+/);
  execFileSync("openssl", [...signing, "-keyout", key, "-out", cert], { stdio: "pipe" });
  execFileSync("git", ["init", "-q", "--bare", "-b", defaultBranch, gitDir], { env: world.env });
  const [comments, pulls] = [[], []];

  function issue(number) {
    if (!issues[number]) return null;
    const url = `${origin}/acme/app/issues/${number}`;
    const lists = { labels: NONE, assignees: NONE, comments: NONE };
    const facts = { id: `I_${number}`, number, url, state: "OPEN", author: { login: "author" } };
    return { __typename: "Issue", ...facts, ...lists, ...issues[number] };
  }

  function graphql({ query, variables: { input, number } = {} }) {
    if (query.includes("addComment")) {
      const issue = Number(input.subjectId.slice(2));
      const url = `${origin}/acme/app/issues/${issue}#issuecomment-${comments.length + 1}`;
      comments.push({ issue, body: input.body });
      return { addComment: { commentEdge: { node: { url } } } };
    }
    if (query.includes("createPullRequest")) {
      const { title, body, headRefName: head, baseRefName: base } = input;
      const count = pulls.push({ title, body, head, base });
      const pullRequest = { id: `PR_${count}`, url: `${origin}/acme/app/pull/${count}` };
      return { createPullRequest: { pullRequest } };
    }
    if (query.includes("IssueByNumber"))
      return { repository: { hasIssuesEnabled: true, issue: issue(number) } };
    if (query.includes("pullRequests(")) return { repository: { pullRequests: NONE } };
    if (query.includes("__type(")) return {};
    const defaultBranchRef = { name: defaultBranch };
    return { repository: { id: "R_1", name: "app", owner: { login: "acme" }, defaultBranchRef } };
  }

  async function serveGit(request, response, { pathname, search }) {
    const env = {
      PATH: world.env.PATH,
      GIT_PROJECT_ROOT: world.base,
      GIT_HTTP_EXPORT_ALL: "1",
      REMOTE_USER: "actions",
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const backend = spawn("git", ["http-backend"], { env });
    request.pipe(backend.stdin);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const headers = String(output.subarray(0, end)).split("\r\n");
    response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(": "))));
    response.end(output.subarray(end + 4));
  }

  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const server = createServer(tls, async (request, response) => {
    const url = new URL(request.url, origin);
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (!LOGINS.includes(request.headers.authorization))
      return response.writeHead(401, { "www-authenticate": 'Basic realm="mock"' }).end();
    if (url.pathname.startsWith("/acme/app.git/")) return serveGit(request, response, url);
    if (url.pathname === "/api/graphql") return send(200, { data: graphql(await json(request)) });
    if (url.pathname === "/api/v3/meta") return send(200, { installed_version: "3.17.0" });
    if (url.pathname === "/api/v3/repos/acme/app") return send(200, { private: true });
    if (url.pathname.startsWith("/api/v3/repos/acme/app/")) return send(200, []);
    return send(403, { message: "Resource not accessible by integration" });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const origin = `https://127.0.0.1:${server.address().port}`;

  linkProgram(world, "gh");
  Object.assign(world.env, {
    GITHUB_SERVER_URL: origin,
    GITHUB_TOKEN: TOKEN,
    // A request for any other host ends here.
    HTTPS_PROXY: origin,
    NO_PROXY: "127.0.0.1",
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "false",
    SSL_CERT_FILE: cert,
    GIT_SSL_CAINFO: cert,
    NODE_EXTRA_CA_CERTS: cert,
  });
  return { origin, remote: `${origin}/acme/app.git`, gitDir, comments, pulls };
}
