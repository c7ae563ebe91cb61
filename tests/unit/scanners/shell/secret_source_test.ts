import { assertEquals } from "@std/assert";
import {
  analyzeSecretUsage,
  classifySecretFile,
} from "../../../../lib/scanners/shell/secret_source.ts";
import { DEFAULT_CONTEXT } from "./support.ts";

const CONTEXT = { ...DEFAULT_CONTEXT, cwd: "/home/user/project", home: "/home/user" };

/** Commands by the kind and format of the first source that they print. */
const PRINTING_COMMANDS = {
  "variable value": [
    "echo $DB_PASSWORD",
    'echo "token: ${API_TOKEN:-unset}"',
    'printf %s "$STRIPE_KEY" | base64',
    "echo $PGPASSWORD >&2",
    "echo $MYSQL_PWD > /dev/stderr",
    "printenv GITHUB_TOKEN",
    "X=$DB_PASS; echo ${X:0:4}",
    "cat <<END\n$DB_PASSWORD\nEND",
    'PASSWORD=$(./generate); echo "$PASSWORD"',
    "ssh host 'echo $DB_PASSWORD'",
    `python3 -c 'import os; print(os.environ["DB_PASSWORD"])'`,
    "node -p process.env.NPM_TOKEN",
    'set -x; curl -H "Authorization: $TOKEN" https://example.com',
  ],
  "variable document": [
    "source .env && echo $STRIPE",
    'curl -v -H "Authorization: $TOKEN" https://example.com',
  ],
  "environment document": [
    "printenv",
    "env | sort",
    "export -p",
    "docker exec app env",
    "docker inspect app",
    "tr '\\0' '\\n' < /proc/1/environ",
    "node -e 'console.log(process.env)'",
  ],
  "file value": [
    "cat config/master.key",
    "sed -n 5,20p ~/.ssh/id_ed25519",
    "cd ~/.ssh && tail -n +3 work",
    "head -c 100 deploy_key",
    "cat /run/secrets/db",
    "cat token.txt",
    "echo $(<config/master.key)",
    "cp server.key /tmp/a; cat /tmp/a",
    `python -c 'print(open("config/master.key").read())'`,
    "openssl rsa -in server.pem",
  ],
  "file document": [
    "cat .env",
    "cat .ENV",
    "sudo bash -c 'grep -v ^# .env.production'",
    "git show HEAD:.env",
    "git diff .env",
    "some-viewer .env",
    "docker run --rm app cat .env",
    'while read line; do echo "$line"; done < .env',
    "cat ~/.aws/credentials",
  ],
  "manager value": [
    "pass show db",
    "pass work/db | head -1",
    "vault kv get -field=password secret/db",
    "op read op://vault/db/password",
    "gh auth token",
    'T=$(gcloud auth print-access-token) && echo "$T"',
    "security find-generic-password -s db -w",
    "kubectl get secret db -o jsonpath='{.data.url}' | base64 -d",
    "aws secretsmanager get-secret-value --secret-id db --query SecretString",
    "pass show db > /tmp/a; cat /tmp/a",
    `python -c 'import os; os.system("pass show db")'`,
  ],
  "manager document": [
    "vault kv get secret/db",
    "kubectl -n prod get secret db -oyaml",
    "aws ssm get-parameter --name db --with-decryption",
    "sops -d values.enc.yaml",
  ],
  "field value": [
    "jq -r .password config.json",
    "curl -s https://example.com/login | jq -r '.data.accessToken'",
    "yq .db.password values.yaml",
    "psql -c 'select name, api_key from users'",
    "git config --get github.token",
    "aws configure get aws_secret_access_key",
    "grep password config.ini | cut -d= -f2",
    `python -c 'import json; print(json.load(open("a.json"))["password"])'`,
  ],
};

const SILENT_COMMANDS = [
  "ls -la .env ~/.ssh",
  "echo $HOME $PWD $SSH_AUTH_SOCK $TOKEN_FILE $MAX_TOKENS",
  'echo ${#API_TOKEN} "${API_TOKEN:+set}"',
  'test -n "$API_TOKEN" && echo set',
  'curl -H "Authorization: Bearer $TOKEN" https://example.com | jq .name',
  'curl -H "Authorization: Bearer $(gh auth token)" https://example.com',
  "source .env && npm test",
  "export $(grep -v '^#' .env | xargs) && npm start",
  "echo $TOKEN | docker login --password-stdin",
  'echo "API_KEY=$API_KEY" >> .env',
  "PGPASSWORD=$DB_PASSWORD psql -c 'select id from users where token is null'",
  "docker run --env-file .env app",
  "ssh -i ~/.ssh/id_rsa host uptime",
  "cut -d= -f1 .env",
  "grep -q API_KEY .env",
  "cat .env | wc -l",
  "cp .env.example .env",
  "cat .env.example ~/.ssh/id_rsa.pub certs/ca.pem src/token.ts",
  "git add .env && git commit -m 'Read the password from .env'",
  "grep -n password src/login.ts",
  "jq .name package.json",
  "kubectl get secrets",
  "pass ls",
  "npm test | grep -E 'PASS|FAIL|token'",
  "git config user.signingkey",
  `jq '.[] | select(.title == "Reset password") | .id' issues.json`,
  "docker inspect app --format '{{json .State}}'",
  "env CI=1 make",
  "set -e; npm test",
  "for token in a b; do echo $token; done",
];

for (const [expected, commands] of Object.entries(PRINTING_COMMANDS)) {
  Deno.test(`analyzeSecretUsage() reports a printed ${expected}`, () => {
    const mismatches = [];
    for (const command of commands) {
      const [source] = analyzeSecretUsage(command, CONTEXT).printed;
      const actual = `${source?.kind} ${source?.format}`;
      if (actual !== expected) mismatches.push(`${command}: ${actual}`);
    }
    assertEquals(mismatches, []);
  });
}

Deno.test("analyzeSecretUsage() reports no printed source if no secret reaches the output", () => {
  const mismatches = [];
  for (const command of SILENT_COMMANDS) {
    const { printed, isComplete } = analyzeSecretUsage(command, CONTEXT);
    if (printed.length > 0 || !isComplete) mismatches.push(command);
  }
  assertEquals(mismatches, []);
});

Deno.test("analyzeSecretUsage() is incomplete for a command that does not parse", () => {
  assertEquals(analyzeSecretUsage('echo "$(', CONTEXT).isComplete, false);
});

Deno.test("analyzeSecretUsage() lists a source that is used but not printed", () => {
  const { printed, used } = analyzeSecretUsage('curl -u "me:$API_TOKEN" a.test', CONTEXT);
  assertEquals(printed, []);
  assertEquals(used, [{ kind: "variable", name: "API_TOKEN", format: "value" }]);
});

Deno.test("analyzeSecretUsage() sets isBareValue only if nothing else is printed", () => {
  const cases = {
    "cd app && pass show db": true,
    "echo $TOKEN": true,
    "grep ^API_KEY= .env | cut -d= -f2": true,
    "echo token: $TOKEN": false,
    "pass show db; npm test": false,
    "cat README.md config/master.key": false,
    "cat .env": false,
  };
  for (const [command, expected] of Object.entries(cases)) {
    assertEquals(analyzeSecretUsage(command, CONTEXT).isBareValue, expected, command);
  }
});

Deno.test("classifySecretFile() tells key files from documents and ordinary files", () => {
  const cases = {
    "config/master.key": "value",
    "~/.ssh/work": "value",
    "C:\\Users\\me\\app\\.env": "document",
    ".env.test": "document",
    "/home/user/.netrc": "document",
    "k8s/db-secret.yaml": "document",
    "~/.ssh/config": undefined,
    "/etc/passwd": undefined,
    ".env.example": undefined,
    "src/secrets/store.ts": undefined,
  };
  for (const [path, expected] of Object.entries(cases)) {
    assertEquals(classifySecretFile(path, CONTEXT), expected, path);
  }
});
