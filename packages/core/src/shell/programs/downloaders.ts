import { posix } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { Trust, unknown, type Word } from "../words.js";
import { withMethod } from "./http-methods.js";
import type { Does, Program, ProgramCall } from "./program.js";
import { ANY_FILE } from "./table-parts.js";

/** The last part of a URL's path. */
function remoteName(url: Word): Word {
  const path = (url.split(/[?#]/, 1)[0] as Word).replace(/^(?:\w+:\/\/)?[^/]*/, "");
  return path.slice(path.lastIndexOf("/") + 1);
}

/** curl expands `{a,b}` in URLs and uploads itself. One list is followed; more is unknown. */
function expandList(word: Word): Word[] {
  const [, start = "", list, end = ""] = /^([^{[]*)\{([^{}]*)\}([^{[]*)$/.exec(word) ?? [];
  if (list !== undefined && start.length + end.length < 4096)
    return list.split(",").map((item) => start + item + end);
  return [word.replace(/[{[].*/s, ANY_FILE)];
}

/** The files that curl's options name inside their values. */
const EMBEDDED_FILES: readonly [spellings: string[], file: RegExp][] = [
  [["-d", "--data-ascii", "--data-binary", "--json", "-H", "--proxy-header", "-w"], /^@(.+)/gs],
  [["--data-urlencode", "--url-query", "--variable"], /^[^=@]*@(.+)/gs],
  [["-F"], /(?:^[^=]*|;\s*headers)=[@<]"?([^;"]+)/g],
  [["-b"], /^([^=]+)$/g],
];

function describeCurl(call: ProgramCall, does: Does): void {
  const urls = [...call.operands, ...call.values("--url")];
  const isFileDefault = call.values("--proto-default").some((name) => /^file$/i.test(name));
  for (const url of urls) {
    if (!/^file:/i.test(url) && !(isFileDefault && !url.includes("://"))) {
      does.reaches(url);
      continue;
    }
    for (const each of expandList(url.replace(/^file:(?:\/\/[^/]*)?/i, ""))) {
      const path = decodePercents(each.split(/[?#]/, 1)[0] as Word);
      if (!call.has("-T")) does.reads(path);
      for (const upload of call.values("-T")) {
        does.writes(path.endsWith("/") ? path + posix.basename(upload) : path, { via: "-T" });
      }
    }
  }
  for (const upload of call.values("-T")) for (const path of expandList(upload)) does.reads(path);
  for (const [spellings, file] of EMBEDDED_FILES) {
    for (const value of call.values(...spellings)) {
      for (const [, paths = ""] of value.matchAll(file)) {
        for (const path of spellings[0] === "-F" ? paths.split(",") : [paths]) does.reads(path);
      }
    }
  }
  for (const route of call.values("--connect-to", "--resolve")) {
    for (const host of route.split(":").slice(2).join(":").split(","))
      if (/^[^:]/.test(host)) does.reaches(host, /:(\d+)$/.exec(host)?.[1] ?? "");
  }
  // A route with no host keeps the URL's, on another port.
  if (call.values("--connect-to").some((route) => /::[^:]+$/.test(route)))
    for (const url of urls) does.reaches(url, "");
  for (const format of call.values("-w")) {
    for (const [, path = ""] of format.matchAll(/%output\{(?:>>)?([^{}]*)/g))
      does.writes(path, { via: "-w" });
  }
  const folder = call.values("--output-dir").at(-1);
  const save = (name: Word, via: string) =>
    does.writes(folder ? `${folder}/${name}` : name, { via });
  for (const name of call.values("-o"))
    if (name !== "-") save(name.replace(/#\d/g, ANY_FILE), "-o");
  if (!call.has("-O", "--remote-name-all")) return;
  for (const url of urls)
    for (const name of expandList(remoteName(url))) save(call.has("-J") ? ANY_FILE : name, "-O");
}

function curlImplies(call: ProgramCall): Word[][] {
  const data = call.values("-d", "--data-ascii", "--data-binary", "--data-raw", "--data-urlencode");
  const posts = call.has("-F", "--form-string", "--json") || (data.length > 0 && !call.has("-G"));
  const method = call.has("-T") ? "PUT" : posts ? "POST" : call.has("-I") ? "HEAD" : undefined;
  const asData = data.slice(0, 1).map((value) => ["-d", value, ...call.args]);
  return [...withMethod(call, "-X", method), ...asData];
}

/** curl. */
export const CURL: Program = {
  normalize: (args) =>
    args.some((word) => word.startsWith("--expand-"))
      ? args.map((word) => word.replace(/^--expand-/, "--").replace(/\{\{.*/s, ANY_FILE))
      : args,
  options: [
    {
      flag: `-a --append, -q --disable, -f --fail, -G --get, -g --globoff, -I --head, -i --include,
        -k --insecure, -L --location, -n --netrc, -N --no-buffer, -Z --parallel, -S --show-error,
        -s --silent, -v --verbose, -J --remote-header-name, --crlf, --ftp-ssl, --ftp-ssl-ccc,
        --socks5-gssapi`,
      text: `-d --data, --data-ascii, --data-binary, --data-raw, --data-urlencode, --json, -F --form,
        --form-string, -H --header, --proxy-header, -w --write-out, -b --cookie, -T --upload-file,
        --url, --url-query, --variable, -X --request, --request-target, -u --user, -U --proxy-user,
        -A --user-agent, -e --referer, -m --max-time, --connect-timeout, --connect-to, --resolve,
        -C --continue-at, -r --range, -z --time-cond, -Y --speed-limit, -y --speed-time, -P --ftp-port,
        -Q --quote, -t --telnet-option, --retry, --retry-delay, --retry-max-time, --max-redirs,
        --max-filesize, --limit-rate, --rate, --output-dir, --oauth2-bearer, --aws-sigv4, --noproxy,
        --proto, --proto-default, --proto-redir, --interface, --local-port, --parallel-max, --pass,
        --capath, --cert-type, --key-type, --ciphers, --curves, --tls-max, --tls13-ciphers, --krb,
        --tlsauthtype, --tlspassword, --tlsuser, --pinnedpubkey, --hostpubmd5, --hostpubsha256,
        --create-file-mode, --delegation, --dns-interface, --dns-ipv4-addr, --dns-ipv6-addr, --egd-file,
        --expect100-timeout, --ftp-account, --ftp-alternative-to-user, --ftp-method, --keepalive-time,
        --ftp-ssl-ccc-mode, --happy-eyeballs-timeout-ms, --login-options, --mail-auth, --mail-from,
        --mail-rcpt, --proxy-capath, --proxy-cert-type, --proxy-ciphers, --proxy-key-type, --proxy-pass,
        --proxy-pinnedpubkey, --proxy-service-name, --proxy-tls13-ciphers, --proxy-tlsauthtype,
        --proxy-tlspassword, --proxy-tlsuser, --random-file, --sasl-authzid, --service-name,
        --socks5-gssapi-service, --tftp-blksize, --unix-socket, --abstract-unix-socket`,
      read: `--cacert, -E --cert, --key, --pubkey, --crlfile, --netrc-file, --etag-compare,
        --proxy-cacert, --proxy-cert, --proxy-crlfile, --proxy-key`,
      write: `-D --dump-header, -c --cookie-jar, --etag-save, --libcurl, --stderr, --trace,
        --trace-ascii, --alt-svc, --hsts`,
      url: `-x --proxy, --preproxy, --proxy1.0, --socks4, --socks4a, --socks5, --socks5-hostname,
        --doh-url, --dns-servers`,
      target: "-o --output",
      code: "--engine",
      codeFile: "-K --config",
    },
    { writes: "-O --remote-name, --remote-name-all" },
  ],
  describe: describeCurl,
  implies: curlImplies,
};

/** wget. */
export const WGET: Program = {
  options: {
    flag: `-q --quiet, -c --continue, -r --recursive, -m --mirror, -p --page-requisites, --spider,
      -x --force-directories, -H --span-hosts, --content-disposition, --trust-server-names, --proxy`,
    text: `-n, -t --tries, -T --timeout, -w --wait, -Q --quota, -U --user-agent, -l --level, -A --accept,
      -R --reject, -D --domains, -I --include-directories, -X --exclude-directories, -B --base,
      --header, --method, --post-data, --body-data, --user, --password, --http-user, --http-password,
      --proxy-user, --proxy-password, --ftp-user, --ftp-password, --referer, --limit-rate, --progress,
      --dns-timeout, --connect-timeout, --read-timeout, --waitretry, --retry-on-http-error, --cut-dirs,
      --report-speed,
      --start-pos, --bind-address, --prefer-family, --local-encoding, --remote-encoding, --compression,
      --secure-protocol, --certificate-type, --private-key-type, --ca-directory, --pinnedpubkey,
      --ciphers, --accept-regex, --reject-regex, --regex-type, --exclude-domains, --follow-tags,
      --ignore-tags, --default-page, --warc-header, --warc-max-size, --warc-tempdir`,
    read: `-i --input-file, --post-file, --body-file, --load-cookies, --certificate, --private-key,
      --ca-certificate, --crl-file, --warc-dedup`,
    write: `-O --output-document, -o --output-file, -a --append-output, --save-cookies, --rejected-log,
      --warc-file, --hsts-file`,
    attached: "--hsts",
    target: "-P --directory-prefix",
    code: "-e --execute, --use-askpass",
    codeFile: "--config",
  },
  operands: ["url"],
  implies(call) {
    const methods = withMethod(
      call,
      "--method",
      call.has("--post-data", "--post-file") ? "POST" : undefined,
    );
    const posts = methods[0]?.[1] === "POST";
    return posts ? [...methods, ["--post-data", "", ...call.args]] : methods;
  },
  describe(call, does) {
    if (call.has("-i", "-H")) does.reaches(unknown(Trust.wild));
    if (call.has("-O", "--spider")) return;
    const folder = call.values("-P").at(-1);
    const page = call.values("--default-page").at(-1) ?? "index.html";
    const names = call.operands.map((url) => decodePercents(remoteName(url)) || page);
    if (call.has("-i", "-r", "-m", "-p", "-x", "--content-disposition", "--trust-server-names"))
      names.push(ANY_FILE);
    for (const name of names) does.writes(`${folder ?? "."}/${name}`, folder ? { via: "-P" } : {});
  },
};
