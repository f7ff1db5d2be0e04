import { soundsSecret } from "./secret-names.js";

/** A plain word, so that a command parses as it did. */
const BLANK = "REDACTED";
/** A shorter value of a variable could be part of a command by chance. */
const MIN_VALUE_LENGTH = 8;
/** In a project's files, `postgres` is also a word of its commands, and `${NAME}` is no value. */
const PLACEHOLDER = /^(?:[a-z]{1,12}|\$\{?\w+\}?)$/;
const MAX_SETTINGS_DEPTH = 5;

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[\w\s+/=:,]|\\[nr]|-(?!----))*(?:-----END [A-Z ]{0,50}-----)?/g;
const TOKEN =
  /(?<![\w-])(?:gh[pousr]_[A-Za-z\d]{20}|github_pat_\w{20}|gl(?:pat|rt|dt|ptt|cbt)-[\w-]{16}|sk-(?:ant-|proj-|(?=[\w-]{0,40}[A-Z\d]))[\w-]{16}|[sr]k_(?:live|test)_\w{10}|whsec_\w{20}|A[KS]IA[A-Z\d]{16}|x(?:ox[a-z]|app)-[\w-]{10}|npm_[A-Za-z\d]{30}|AIza[\w-]{30}|ya29\.[\w-]{20}|hf_[A-Za-z\d]{30}|pypi-AgE[\w-]{20}|dckr_pat_[\w-]{20}|do[opr]_v1_\w{40}|shp(?:at|ss|ca)_\w{30}|hv[sb]\.[\w-]{20}|SG\.[\w-]{16,40}\.[\w-]{16}|AGE-SECRET-KEY-1|eyJ[\w-]{10,2000}\.[\w-]{2,8000}\.)[\w-]*/g;
/** In each of these, the first group stays and the rest is the secret. */
const AFTER_A_LEAD = [
  /(\becho (?:-n )?["']?)[^\s"'$`\\|]{1,500}(?=["']? ?\|[^\n|;&]{0,200}--(?:password-stdin|with-token))/g,
  /(:\/\/[^\s/@:'"]{0,200}:)(?!\$)[^\s/'"]{1,500}(?=@)/g,
  /(https?:\/\/)[\w-]{20,500}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\bauthorization\\?["']?[:=] {0,4}\\?["']?(?:(?:bearer|basic|token|digest|apikey) {1,4})?)(?!(?:bearer|basic|token|digest|apikey)\b)[\w.~+/=:-]{4,}/gi,
  /(\bBearer {1,4})(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,}/g,
  /(["']Cookie: {0,4})[^"'\\$\n]+/gi,
  /([?&](?:sig|signature|X-(?:Amz|Goog)-Signature)=)[\w%.~+/=-]+/gi,
];
/** What follows these is a secret, for the program that each names. */
const PROGRAMS_OPTION =
  /\b(?:(?:mysql\w{0,8}|mariadb)\b[^\n|;&]{0,200}? -p|(?:sshpass|(?:docker|podman|az) login|mongosh)\b[^\n|;&]{0,200}? -p ?|redis-cli\b[^\n|;&]{0,200}? -a |curl\b[^\n|;&]{0,300}? (?:-u ?|--user[ =])["']?[^\s:'"]{0,100}:|gh secret set\b[^\n|;&]{0,200}? (?:-b|--body)[ =])/g;
/** `NAME=`, `"name": `, `Header-Name: `, `--name ` and `config set name `. */
const NAME =
  /(?<![\w-])(?:(--[\w-]{2,60}) {1,4}|set {1,4}(?:\S{0,100}[:.])?([\w-]{2,60}) {1,4}|([\w-]{2,80})(?:=(?!=)| = (?=\\?["'])|\\?["'] ?: {0,4}|: {1,4}))/g;
const BARE_VALUE = /(?:[^\s'"`\\;&|<>(){}$,]|\$(?=\w)|,(?=\w{1,80}\b(?!=)))*/y;
/** These are as often a map's key, a pattern or a test's result. */
const VAGUE_NAME = /^(?:-*(?:[a-z]+[_-])?key|-*(?:pat|pass|pw|salt|auth|cookie|PAT|PASS|KEY))$/;
const SURE_KEY = /(?:api|access|secret|private|signing|encryption|master|license)[_-]key$/;
const NOT_THE_SECRET =
  /^--(?:no|with|use|skip|show)-|[_-](?:stdin|name|id|type|url|env|mode|method|count|limit|length|ttl)$/i;
/** Most text has none of these, and is spared the patterns above. */
const MAY_HOLD_SECRET =
  /[=:]|--|gh[pousr]_|_pat_|gl\w{2,3}-|[sr]k[-_]|whsec_|A[KS]IA|xox|xapp|npm_|AIza|ya29|hf_|pypi-|_v1_|shp|hv[sb]\.|SG\.|AGE-|eyJ|Bearer|hooks| -[pab]|set /;

/** Blanks what looks secret, and the values that it knows to be. */
export interface Blanker {
  (text: string): string;
  /** Adds the values of the secret-looking variables and headers, at any depth of some settings. */
  learn(settings: unknown): void;
  /** The values that it knows. */
  known(): readonly string[];
}

/** Returns a blanker that knows the values of `env`'s secret variables. */
export function createBlanker(env: Readonly<Record<string, string | undefined>>): Blanker {
  let secrets: string[] = [];
  function add(values: readonly string[]): void {
    const spellings = values
      .filter((value) => value.length >= MIN_VALUE_LENGTH)
      .flatMap((value) => [value, encodeURIComponent(Buffer.from(value).toString())]);
    secrets = [...new Set([...secrets, ...spellings])].sort((a, b) => b.length - a.length);
  }
  add(secretValuesIn(env));
  const blank = (given: string): string => {
    let text = given;
    for (const secret of secrets) if (text.includes(secret)) text = text.replaceAll(secret, BLANK);
    if (!MAY_HOLD_SECRET.test(text)) return text;
    text = text.replace(PRIVATE_KEY, BLANK).replace(TOKEN, BLANK);
    for (const pattern of AFTER_A_LEAD) text = text.replace(pattern, `$1${BLANK}`);
    text = blankValues(text, PROGRAMS_OPTION, () => true);
    return blankValues(text, NAME, namesSecret);
  };
  const learn = (settings: unknown) =>
    add(secretValuesIn(settings).filter((value) => !PLACEHOLDER.test(value)));
  return Object.assign(blank, { learn, known: () => secrets });
}

function secretValuesIn(settings: unknown, depth = 0): string[] {
  if (typeof settings !== "object" || !settings || depth > MAX_SETTINGS_DEPTH) return [];
  return Object.entries(settings).flatMap(([name, value]) => {
    if (typeof value !== "string") return secretValuesIn(value, depth + 1);
    const isSecret = soundsSecret(name, value) && !/^(?:\/[\w.-]+){2,}$/.test(value);
    return [
      ...(isSecret ? [value.replace(/^(?:Bearer|Basic|token) +/i, "")] : []),
      ...(/:\/\/[^\s/@:]*:([^\s/@]+)@/.exec(value)?.slice(1) ?? []),
    ];
  });
}

function namesSecret([lead, option, setting, key]: RegExpExecArray, value: string): boolean {
  const name = option ?? setting ?? key ?? "";
  if (!soundsSecret(name.replace(/^-+/, "").replaceAll("-", "_"), value)) return false;
  if (NOT_THE_SECRET.test(name) || /^authorization$/i.test(name)) return false;
  if (/^(?:\.{0,2}|~)\/[\w./-]*$/.test(value) && !looksRandom(value.replace(/^\/.*\./, "")))
    return false;
  if (option && value.startsWith("-")) return false;
  // A pattern to search for, as in `grep "api_key: [^$]"`.
  if (/^(?:\[|\.[*+])/.test(value)) return false;
  // A colon also follows a word in prose, as in the commit message "auth: fix the login".
  const isProse = /\w: +$/.test(lead) && !/-|password|_/i.test(name);
  return isProse || (VAGUE_NAME.test(name) && !SURE_KEY.test(name)) ? looksRandom(value) : true;
}

const looksRandom = (value: string): boolean =>
  value.length >= 12 && /^[\w+/=-]+$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** Blanks the value after each match of `leads`, and leaves its quotes. */
function blankValues(
  text: string,
  leads: RegExp,
  isSecret: (lead: RegExpExecArray, value: string) => boolean,
): string {
  let [result, copied, scanned, open] = ["", 0, 0, ""];
  leads.lastIndex = 0;
  for (let lead = leads.exec(text); lead; lead = leads.exec(text)) {
    for (; scanned < leads.lastIndex; scanned++) {
      const character = text[scanned];
      if (character === "\\" && open !== "'") scanned++;
      else if (character === open) open = "";
      else if (!open && (character === '"' || character === "'")) open = character;
    }
    const [start, end] = valueAt(text, leads.lastIndex, open);
    const value = text.slice(start, end);
    // `$TOKEN` only says where the secret is.
    const isReference = /^\$[\w{(]|^`/.test(value) && text[start - 1] !== "'";
    if (!value || isReference || !isSecret(lead, value.slice(0, 200))) continue;
    result += text.slice(copied, start) + BLANK;
    copied = leads.lastIndex = end;
  }
  return result + text.slice(copied);
}

const MAX_VALUE_LENGTH = 4096;

/** Where a value starts and ends. The quote that is `open` closes there, as in `grep "token=" a`. */
function valueAt(text: string, at: number, open: string): [number, number] {
  const quote = /^\\?["']/.exec(text.slice(at, at + 2))?.[0];
  const start = at + (quote?.length ?? 0);
  // Each lead looks this far at most, which keeps the time linear.
  const rest = text.slice(start, start + MAX_VALUE_LENGTH);
  if (quote && quote !== open) {
    const length = quote === '"' ? rest.search(/(?<!\\)"/) : rest.indexOf(quote);
    if (length >= 0 && !(open && quote.length === 1 && rest.slice(0, length).includes(open)))
      return [start, start + length];
  }
  BARE_VALUE.lastIndex = 0;
  return [start, start + (BARE_VALUE.exec(rest)?.[0].length ?? 0)];
}
