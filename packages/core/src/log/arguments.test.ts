import { readFileSync } from "node:fs";
import { parse } from "unbash";
import { expect, test } from "vitest";
import { createBlanker } from "./blank-secrets.js";
import { MAX_ARGUMENT_LENGTH, withinLength, withoutContents } from "./without-contents.js";

const blank = createBlanker({
  DEPLOY_TOKEN: "plum/and+pear",
  DATABASE_URL: "postgres://app:greengage@db/app",
  TOKEN_FILE: "/run/token/file",
  EDITOR: "nano-editor",
});
const logged = (line) => withinLength(blank(withoutContents(line)));
const random = "q7Zx".repeat(10);

// In each line, SECRET stands for the secret.
test.each([
  ["deploy SECRET now", "plum/and+pear"],
  ["curl https://example.com/SECRET", "plum%2Fand%2Bpear"],
  ["psql -W SECRET", "greengage"],
  ...["ghp_", "github_pat_", "glpat-", "sk-ant-", "sk_live_", "xoxb-", "npm_", "AIza", "hf_"].map(
    (start) => ["use SECRET", start + random],
  ),
  ["use SECRET", `AKIA${"Q7".repeat(8)}`],
  ["use SECRET", `eyJ${random}.eyJ${random}.${random}`],
  ["use 'SECRET' now", `-----BEGIN RSA PRIVATE KEY-----\n${random}\n-----END RSA PRIVATE KEY-----`],
  ["git clone https://me:SECRET@example.com/a.git", "p@ss"],
  ["git clone https://SECRET@example.com/a.git", random],
  ["curl -H 'Authorization: Bearer SECRET' example.com", "damson"],
  ['curl -H "authorization: SECRET" example.com', "damson"],
  ['curl -H "X-Api-Key: SECRET" example.com', "damson"],
  ["curl -H 'Cookie: SECRET' example.com", "a=b; c=d"],
  ["curl -u me:SECRET example.com", "damson"],
  ["curl 'https://example.com/?a=1&access_token=SECRET&b=2'", "damson"],
  [`curl -d '{"user":"me","password": "SECRET"}' example.com`, "two words"],
  ['curl -d "{\\"apiKey\\":\\"SECRET\\"}" example.com', "damson"],
  ["API_KEY=SECRET npm test", "damson"],
  ["AWS_SECRET_ACCESS_KEY=SECRET aws s3 ls", `/${random}/a`],
  ['export DB_PASSWORD="SECRET" && make', 'two \\" words'],
  ["PGPASSWORD='SECRET' psql", "$dam son"],
  ["sh -c \"STRIPE_KEY='SECRET' make\"", "damson"],
  ["login --password SECRET --user me", "damson"],
  ["login --api-key=SECRET", "damson"],
  ["mysql -u root -pSECRET app", "damson"],
  ["docker login -u me -p SECRET", "damson"],
  ["npm config set //example.com/:_authToken SECRET", "damson"],
  ["echo SECRET | docker login --password-stdin", "damson"],
])("blanks the secret in %s", (line, secret) => {
  expect(logged(line.replace(/SECRET(?!_)/, () => secret))).toBe(
    line.replace(/SECRET(?!_)/, "REDACTED"),
  );
});

test.each([
  "git show 3f2a9c41d0b7e6a5f4c3d2e1b0a9f8e7d6c5b4a3:src/auth/token.ts",
  'grep -rn "token=" src --include="*.ts"',
  'git commit -m "auth: refresh the token before it ends"',
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/a@b',
  'GH_TOKEN=$(gh auth token) API_KEY="$KEY" make',
  "sort --key=2 a.txt && run --max-tokens 100 --token-file /run/token/file",
  "ssh --key ./id.pem git@example.com && nano-editor task-runner-for-all-the-things",
  "mkdir -p a && echo 20 > .nvmrc",
  "echo 'a long line that goes to the terminal, and to no file at all' 2>&1 | head",
  "python3 -c 'import json\nprint(json.load(open(\"a.json\")))'",
  "sed -i 's/old name/new name/' a.txt",
])("leaves %s", (line) => expect(logged(line)).toBe(line));

test("ordinary lines lose nothing to blanking", () => {
  const lines = readFileSync(new URL("../../test/ordinary-lines.txt", import.meta.url), "utf8");
  expect(lines.split("\n").filter((line) => blank(line) !== line)).toEqual([]);
});

const TEXT = "quince and medlar, and enough further words to make up a file";

test.each([
  ["cat > a <<'X' && ls\nTEXT\nX\npwd", "cat > a <<'X' && ls\n…\nX\npwd"],
  ["cat <<-A <<B\n\tTEXT\n\tA\n$(TEXT)\nB", "cat <<-A <<B\n…\n\tA\n…\nB"],
  ["git commit -m \"$(cat <<'X'\nTEXT\nX\n)\"", "git commit -m \"$(cat <<'X'\n…\nX\n)\""],
  ["cat > a <<X\nTEXT", "cat > a <<X\n…\n"],
  ["bash -c 'cat > a <<X\nTEXT\nX'", "bash -c 'cat > a <<X\n…\nX'"],
  ["echo -n TEXT >> a", "echo -n '…' >> a"],
  ["printf 'a\\nquince\\n' > a", "printf '…' > a"],
  ["echo 'TEXT' | base64 -d | sudo tee a", "echo '…' | base64 -d | sudo tee a"],
  ["{ echo 'TEXT'; date; } > a", "{ echo '…'; date; } > a"],
  ["tee a <<< 'TEXT'", "tee a <<< '…'"],
  ["body='TEXT'; echo \"$body\" > a", "body='…'; echo \"$body\" > a"],
  ["apply_patch '*** Begin Patch\n+TEXT\n*** End Patch'", "apply_patch '…'"],
  ["node -e \"fs.writeFileSync('a', 'TEXT')\"", "node -e '…'"],
  ["cat a 'unclosed\nTEXT", "cat a …"],
])("leaves the contents out of %j", (line, kept) => {
  expect(logged(line.replaceAll("TEXT", TEXT))).toBe(kept);
});

test.each(["echo 'a b' > c; ", "a ", "$(", 'token="', "if a; then b; fi\n"])(
  "a line of many %j is cut, and still parses",
  (piece) => {
    const line = logged(piece.repeat(20_000));
    expect(line.length).toBeLessThanOrEqual(MAX_ARGUMENT_LENGTH);
    expect(parse(line).errors ?? []).toEqual([]);
  },
);
