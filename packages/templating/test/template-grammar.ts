import fc from "fast-check";

export const CONTEXT = {
  s: "Hello wORLD-x",
  u: " éß😀 Σ\n\nb\r\n",
  e: "",
  n: 7,
  f: 2.5,
  yes: true,
  nil: null,
  xs: ["b", "A", "c", "a", "b"],
  ns: [3, -1, 2, 0],
  empty: [],
  m: { z: "last", a: 1, k: ["v"] },
  ps: [{ name: "Zed", on: true }, { name: "amy", on: false }, { name: "Bo" }],
};

const one = (...choices) => fc.constantFrom(...choices);
const words = (text) => one(...text.trim().split(/\s+/));
/** A tagged template whose holes are arbitraries. */
const t = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw(parts, ...values));
const many = (item, maxLength, glue = "") => fc.array(item, { maxLength }).map((a) => a.join(glue));
const rarely = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 14 }, rare);

const piece = rarely(
  one(
    "a",
    "B",
    " ",
    ",",
    "é",
    "ß",
    "😀",
    "<",
    "}}",
    "%}",
    "\\n",
    "\\t",
    "\\\\",
    '\\"',
    "\\'",
    "\n",
  ),
  one("\\u00e9", "\\ud83d", "\\x41", "\\q", "\\/", "\\0", "\u0301", "\u0085", "\ufeff", "ǆ", "ΑΣ"),
);
const quoted = fc.oneof(t`"${many(piece, 3)}"`, t`'${many(piece, 3)}'`);
const numeral = rarely(
  words("0 1 2 3 10 -1 -2 n n 1.5 2.0 0.1 f"),
  words("007 1_000 0x1f 0b11 1e3 1. 1.50 -0.0 0.0 0.00001 999999999999999 9007199254740993"),
);
const variable = words("v v w x nope");
const small = words("0 1 2 -1 -2 4 -9 9");
const bound = fc.oneof(small, one(""));
const slice = fc.oneof(t`[${bound}:${bound}]`, t`[${bound}:${bound}:${words("1 2 -1")}]`);
const field = words("index index0 first last length revindex revindex0 previtem nextitem");

const textFilter = words(`upper lower title capitalize trim string reverse first last tojson
  replace("a","bb") replace("l","") indent(2) indent(1,true) indent(2,true,true) default("d",true)`);
const listFilter =
  words(`list sort sort(reverse=true) sort(case_sensitive=true) unique reverse select
  reject map("upper") map("string") select("ne","b") reject("in",xs) select("odd") select("string")`);
const anyFilter =
  words(`length count int float abs round bool d default(1) min max sum items dictsort
  lines split split(",") join map(attribute="name") selectattr("on") sort(attribute="name")`);
const test =
  words(`defined undefined none true false boolean string number integer float mapping odd
  even divisibleby(2) startingwith("H") endingwith("x") in(xs) eq(1) ne("a") lt(2) ge(n)`);
const comparison = one("==", "!=", "<", "<=", ">", ">=");
const arithmetic = words("+ - * / // % ** + - *");

const pick = (leaf, ...rest) => fc.oneof({ maxDepth: 3, depthIdentifier: "value" }, leaf, ...rest);
const { any, list } = fc.letrec((tie) => {
  const [text, number, list, truth, any] = ["text", "number", "list", "truth", "any"].map(tie);
  return {
    text: pick(
      fc.oneof(quoted, words("s u e m.z xs[0] xs[-1] ps[1].name")),
      t`${text} | ${textFilter}`,
      t`${text} ~ ${any}`,
      t`(${text} + ${text})`,
      t`(${text})${slice}`,
      t`${list}|join(${quoted})`,
      t`${text} * ${small}`,
    ),
    number: pick(
      numeral,
      t`${number} ${arithmetic} ${number}`,
      t`${number}${arithmetic}${number}${arithmetic}${number}`,
      t`-(${number})`,
      t`${list}|length`,
      t`(${number})|${words("abs int float round")}`,
    ),
    list: pick(
      words(`xs ns empty range(3) range(1,8,3) m|items m|dictsort s|split u|lines e|split ps
        ps|map(attribute="name") ps|rejectattr("on") ps|sort(attribute="name",reverse=true)`),
      t`[${many(any, 3, ", ")}]`,
      t`(${any}, ${any})`,
      t`${list} | ${listFilter}`,
      t`(${list})${slice}`,
      t`(${list} + ${list})`,
    ),
    truth: pick(
      words("true false True None yes nil none"),
      t`${number} ${comparison} ${number}`,
      t`${text} ${comparison} ${text}`,
      t`${any} ${one("==", "!=", "in", "not in")} ${any}`,
      t`${any} ${one("is", "is not")} ${test}`,
      t`${any} is ${one("eq 1", "in xs", "divisibleby 2", 'startingwith "a"')}`,
      t`not ${any}`,
    ),
    any: pick(
      fc.oneof(quoted, numeral, variable, words("m xs yes nil box.v")),
      ...[text, number, list, truth],
      t`${any} ${one("and", "or")} ${any}`,
      t`(${any} if ${any}${fc.oneof(t` else ${any}`, one(""))})`,
      t`${any} if ${any} else ${any}`,
      t`(${any}) | ${fc.oneof(anyFilter, textFilter, listFilter)}`,
      t`(${any})${fc.oneof(t`[${small}]`, words('.a .length .constructor ["z"]'), slice)}`,
      t`{"b": ${any}, ${quoted}: ${any},}`,
      t`${any} ${arithmetic} ${any}`,
    ),
  };
});

const marker = one("", "", "", "-", "+");
const gap = one(" ", " ", "", "\n ");
const tag = (inside) => t`{%${marker}${gap}${inside}${gap}${marker}%}`;
const word = (name) => tag(one(name));
const print = (value) => t`{{${marker} ${value}${gap}${marker}}}`;
const prose = many(
  one("a", " ", "\n", "\r\n", "\t", "é", "\u00a0", "\u0085", "\ufeff", "#}", "}", "{ "),
  3,
);

const { body } = fc.letrec((tie) => {
  const body = tie("body");
  const otherwise = fc.oneof(one(""), t`${word("else")}${body}`);
  const inLoop = fc.oneof(
    one("{{ w|d }}", "{% set w = x %}"),
    body,
    print(t`loop.${field}|d`),
    print(one("x", 'loop.cycle("a",2)')),
  );
  const source = fc.oneof(list, list, t`(${any})`, t`${list} if ${fc.oneof(any, one("x"))}`);
  const statement = fc.oneof(
    { maxDepth: 2, depthIdentifier: "statement" },
    fc.oneof(
      print(any),
      print(t`${variable}|d("-")`),
      tag(t`set ${words("v w x box.v")} = ${any}`),
    ),
    t`${tag(t`if ${any}`)}${body}${otherwise}${word("endif")}`,
    t`${tag(t`if ${any}`)}${body}${tag(t`elif ${any}`)}${body}${word("endif")}`,
    t`${tag(t`for ${rarely(one("x"), one("x, v"))} in ${source}`)}${inLoop}${inLoop}${otherwise}${word("endfor")}`,
    t`${tag(t`with v = ${any}, w = v`)}${body}${word("endwith")}`,
    t`${word("set w")}${body}${word("endset")}`,
    t`${tag(t`filter ${words("upper trim indent(2)")}`)}${body}${word("endfilter")}`,
    t`${word("raw")}${prose}${one("", "{{ x }}", "{% if %}")}${prose}${word("endraw")}`,
    t`{#${marker}${prose}${marker}#}`,
    print(t`say(${fc.oneof(any, t`${any}, ${any}`, t`b=${any}`)})`),
  );
  return { body: t`${many(t`${prose}${statement}`, 2)}${prose}` };
});

const macroBody = fc.oneof(
  one("{{ a|d }}{{ b }}"),
  one("{{ b }}{{ v|d }}", "{% with v = v %}{{ v|d }}{% endwith %}", "{{ [v][0:] }}"),
  body,
);

/** Whole templates. Operators are left unbracketed on purpose, to compare precedence. */
export const templates = fc.oneof(
  print(any),
  t`{% set box = namespace(v=1) %}${one("", "{% set v = 2 %}")}{% macro say(a, b=${words("1 v a")}) %}${macroBody}{% endmacro %}${body}${body}`,
);
