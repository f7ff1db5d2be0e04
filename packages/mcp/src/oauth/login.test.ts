import * as fs from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import {
  browse,
  expireTokens,
  followLogin,
  startIssuer,
  startProtectedServer,
} from "../../test/oauth-server.js";
import { project } from "../../test/session.js";
import { openHttpServer } from "../http/open-http-server.js";
import { login, logout } from "../index.js";

let folder = "";
beforeEach(() => {
  vi.stubEnv("HOME", project());
  folder = join(process.env.HOME, ".local/state/personakit/oauth");
  return () => vi.unstubAllEnvs();
});

const logIn = (server, options) => login(server, { browser: false, onAddress: browse, ...options });
const savedFile = () => join(folder, fs.readdirSync(folder)[0]);

async function connect(server, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  onTestFinished(() => client.close());
  await client.connect(openHttpServer(server));
  return async (name = "read") => (await client.callTool({ name })).content[0].text;
}

async function loggedIn(options) {
  const { url, issuer } = await startProtectedServer();
  expect(await logIn({ url })).toBe("logged-in");
  return { url, issuer, call: await connect({ url }, options) };
}

test.each([
  ["2025", {}],
  ["2026", { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
])("one login outlasts its tokens, in the revisions of %s", async (_, options) => {
  const { issuer, call } = await loggedIn(options);
  expect([await call(), issuer.refreshes]).toEqual(["a note", 0]);
  for (const refreshes of [1, 2]) {
    expireTokens();
    expect([await call(), issuer.refreshes]).toEqual(["a note", refreshes]);
  }
  expect(fs.readdirSync(folder)).toHaveLength(1);
  expect([folder, savedFile()].map((path) => fs.statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
});

test("a token that ends early is renewed once for all who use it", async () => {
  const { url, issuer, call } = await loggedIn();
  const calls = [call, call, await connect({ url }), await connect({ url })];
  await (await issuer.provider.AccessToken.find(issuer.issued[0])).destroy();
  expect(await Promise.all(calls.map((each) => each()))).toEqual(Array(4).fill("a note"));
  expect(issuer.refreshes).toBe(1);
});

test("a refused refresh asks for a login, after which the same session works", async () => {
  const { url, issuer, call } = await loggedIn();
  await issuer.revoke();
  expireTokens();
  await expect(call()).rejects.toThrow(/^Its login has ended\. To log in, run `persona login/);
  expect(fs.readFileSync(savedFile(), "utf8")).not.toContain(issuer.issued[1]);
  expect(await logIn({ url }, { ifNeeded: true })).toBe("logged-in");
  expect(await call()).toBe("a note");
  expect(await logIn({ url }, { ifNeeded: true })).toBe("kept");
  expect([await logout({ url }), await logout({ url })]).toEqual([true, false]);
  await expect(call()).rejects.toThrow(/^It needs a login/);
});

test("an authorization server that is down costs no login, and its reply is not quoted", async () => {
  const { issuer, call } = await loggedIn();
  expireTokens();
  issuer.isDown = true;
  const { message } = await call().catch((error) => error);
  expect(message).toContain("could not be renewed");
  expect(message).not.toContain(issuer.issued[1]);
  issuer.isDown = false;
  expect(await call()).toBe("a note");
});

test("the lock of a process that died, and a damaged file, are got past", async () => {
  const { url, call } = await loggedIn();
  fs.writeFileSync(`${savedFile()}.lock`, "");
  expireTokens();
  expect(await call()).toBe("a note");
  fs.truncateSync(savedFile(), 20);
  await expect(call()).rejects.toThrow("needs a login");
  await logIn({ url });
  expect(await call()).toBe("a note");
});

test("the next login adds the scope that a call lacked, unless the entry lists its scopes", async () => {
  const { url, call } = await loggedIn();
  await expect(call("save")).rejects.toThrow("a login with more access");
  await logIn({ url });
  expect(await call("save")).toBe("saved");
  const narrow = { url, oauth: { scopes: ["read"] } };
  await expect(connect(narrow)).rejects.toThrow("needs a login");
  await logIn(narrow);
  await expect((await connect(narrow))("save")).rejects.toThrow("its entry does not list");
});

test("a token that the server repeats is hidden", async () => {
  expect(await (await loggedIn()).call("whoami")).toBe("Bearer [token]");
});

test("an entry with its own Authorization header uses no OAuth", async () => {
  const { url, issuer } = await loggedIn();
  const server = (token) => ({ url, headers: { AUTHORIZATION: `Bearer ${token}` } });
  expect(await logIn(server("wrong"))).toBe("not-needed");
  await expect(connect(server("wrong"))).rejects.toThrow("HTTP 401. Check the credentials");
  await expect((await connect(server(issuer.issued[0])))("save")).rejects.toThrow("HTTP 403");
});

test("the entry's headers do not reach the authorization server", async () => {
  const { url, issuer } = await startProtectedServer();
  const server = { url, headers: { "x-key": "s3cret" } };
  await logIn(server);
  expireTokens();
  expect([await (await connect(server))(), issuer.refreshes]).toEqual(["a note", 1]);
  expect(JSON.stringify(issuer.headers)).not.toContain("s3cret");
});

test("a client of your own is used, is not saved, and goes to no other issuer", async () => {
  const client = {
    client_id: "mine",
    client_secret: "s3cret",
    // For a native client, any port of this address will do.
    application_type: "native",
    redirect_uris: ["http://localhost/callback"],
    grant_types: ["authorization_code", "refresh_token"],
  };
  const remote = await startProtectedServer({ clients: [client], registers: false });
  await expect(logIn({ url: remote.url })).rejects.toThrow("put its clientId");
  const server = { url: remote.url, oauth: { clientId: "mine", clientSecret: "s3cret" } };
  await logIn(server);
  expireTokens();
  expect(await (await connect(server))()).toBe("a note");
  expect(fs.readFileSync(savedFile(), "utf8")).not.toContain("s3cret");

  remote.issuer = await startIssuer();
  expireTokens();
  await connect(server).catch(() => {});
  expect(remote.issuer.headers).toEqual([]);
  await expect(logIn(server)).rejects.toThrow("another authorization server");
});

test("a callback with the wrong state is ignored", async () => {
  const { url } = await startProtectedServer();
  const onAddress = async (address) => {
    const right = await followLogin(address);
    const wrong = new URL("?state=other&code=other", right);
    expect([(await fetch(wrong)).status, (await fetch(right)).status]).toEqual([400, 200]);
  };
  expect(await logIn({ url }, { onAddress })).toBe("logged-in");
});

test.each(["set", "delete"])("a callback is refused after a %s of its iss", async (change) => {
  const { url, issuer } = await startProtectedServer();
  const onAddress = async (address) => {
    const callback = await followLogin(address);
    if (change === "set") callback.searchParams.set("iss", url);
    else callback.searchParams.delete("iss");
    await fetch(callback);
  };
  await expect(logIn({ url }, { onAddress })).rejects.toThrow("another issuer");
  expect([issuer.issued, fs.readdirSync(folder)]).toEqual([[], []]);
});

test("a login that is declined, given up or has no port leaves the old one", async () => {
  const { url, issuer, call } = await loggedIn();
  issuer.declines = true;
  await expect(logIn({ url })).rejects.toThrow("refused the login (access_denied)");
  const stop = new AbortController();
  const givenUp = logIn({ url }, { signal: stop.signal, onAddress: () => stop.abort() });
  await expect(givenUp).rejects.toThrow("not finished");
  const oauth = { callbackPort: Number(new URL(url).port) };
  await expect(logIn({ url, oauth })).rejects.toThrow("is not free");
  expect(await call()).toBe("a note");
});

test("an address that is not https is never opened", async () => {
  const { url, issuer } = await startProtectedServer();
  issuer.metadata = { authorization_endpoint: `file://${folder}` };
  const onAddress = vi.fn();
  await expect(logIn({ url }, { onAddress })).rejects.toThrow("needs https");
  expect(onAddress).not.toHaveBeenCalled();
});

test("a folder that cannot be written is named before the user is sent anywhere", async () => {
  const { url } = await startProtectedServer();
  fs.writeFileSync(join(process.env.HOME, ".local"), "");
  const onAddress = vi.fn();
  await expect(logIn({ url }, { onAddress })).rejects.toThrow(`make ${folder} a folder`);
  expect(onAddress).not.toHaveBeenCalled();
});
