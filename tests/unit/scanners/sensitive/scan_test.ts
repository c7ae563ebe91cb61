import { assert, assertEquals } from "@std/assert";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { fillRandom, generatePassword, generateToken } from "../../../support/credentials.ts";
import { assertFindsMarked, createPatternRule } from "./support.ts";

const PASSWORD = "«Kq<alnum:9>4»";
const TOKEN = "«ghp_<alnum:36>»";

const CASES: Record<string, string[]> = {
  "finds values under compound names and in short passwords": [
    "DB_PASSWORD=«FAKEFAKEFAKE0000»",
    "OPENAI_API_KEY=«FAKEFAKEFAKE0000»",
    '"password": "«FAKEFAKEFAKE0000»"',
    "password=«s3cret»",
    `AWS_SECRET_ACCESS_KEY=«<base64:40>»`,
  ],
  "finds a provider's token whose body is not random": [
    `use «${"sk-"}FAKEFAKEFAKEFAKE0000»`,
    `«${"AKIA"}FAKEFAKEFAKE0000»`,
    `«${"github_pat_"}FAKEFAKEFAKEFAKE0000»`,
  ],
  "finds values inside JSON escapes": [
    `{"content":"a\\n${TOKEN}\\t${TOKEN}"}`,
    `{"content":"password=\\"${PASSWORD}\\""}`,
    `{"body":"{\\"inner\\":\\"{\\\\\\"password\\\\\\":\\\\\\"${PASSWORD}\\\\\\"}\\"}"}`,
    `{"text":"\\u5bc6\\u7801\\u662f${PASSWORD}"}`,
    `{"text":"\\u0434\\u0430${TOKEN}"}`,
    `{"url":"postgres:\\/\\/app:${PASSWORD}@db\\/shop"}`,
    `{"env":"TOKEN\\u003d«<alnum:20>\\u002B<alnum:9>\\u003d»"}`,
    `{"text":"${"\\u4e2d".repeat(70)}«\\u0067\\u0068p_<alnum:34>\\u0041\\u0037»\\u3002\\u4e2d"}`,
    `{"text":"\\\\u4e2d\\u5bc6\\u7801\\u001b[1m\\u662f${PASSWORD}"}`,
    '{"to":"a\\n«mira@fernwick.io»\\n«13912345678»"}',
  ],
  "finds values among colour codes and invisible characters": [
    `\x1b[32m${TOKEN}\x1b[0m`,
    `\x1b[01;31m\x1b[Kpassword\x1b[m\x1b[K=${PASSWORD}`,
    "«\x67hp_\x1b[0m<alnum:36>»",
    `\\u001b[1m${TOKEN}\\u001b[0m`,
    "«\x67hp_<alnum:18>\u200b<alnum:18>»",
  ],
  "finds values in URL encoding and full-width digits": [
    `?next=%2Fa%20${TOKEN}&to=«mira%40fernwick.io»`,
    "电话«１３９１２３４５６７８»",
  ],
  "finds values in diffs, stack traces and CRLF files": [
    `-DB_PASSWORD=${PASSWORD}\r\n+DB_PASSWORD=${PASSWORD}\r\n`,
    `Error: cannot reach redis://default:${PASSWORD}@cache:6379\n    at connect (db.js:12:3)`,
    `\ufeffpassword: ${PASSWORD}\r\n`,
  ],
  "finds values in Chinese text without spaces": [
    `我的令牌是${TOKEN}请保密，手机«13912345678»邮箱«mira@fernwick.cn»密码是${PASSWORD}谢谢`,
  ],
  "finds a password whole if it contains symbols": [
    "DB_PASSWORD=«Kq7&m;Z#p(2)x»",
    'password = "«Kq7\\"m Z#p2x»"',
    "password: «$Kq7%sZ{p}2x!»",
  ],
  "finds a value in each syntax that associates it with a name": [
    `mima = "${PASSWORD}"`,
    `psk="${PASSWORD}"`,
    `password,user\n${PASSWORD},ci`,
    `jedis.auth("${PASSWORD}")`,
    `ssh.connect(host, 22, "root", "${PASSWORD}")`,
    'header("Authorization", "Bearer " + "«<alnum:40>»")',
    "curl -u «<alnum:32>»: https://api.fernwick.io",
    "帮我用这个key调一下 «<hex:32>»",
  ],
  "finds other occurrences of a named credential": [
    "connecting with «Kq7mZp2x»\nDB_PASSWORD=«Kq7mZp2x»\nfailed: «Kq7mZp2x»",
    "DB_PASSWORD=«20260801» since 20260801",
  ],
  "finds a value in which the text is truncated": [`{"password": "${PASSWORD}`],
  "ignores dotted names, references and type annotations": [
    "settings.database.hostname controller.dispatcher.subscribe",
    "password: ${{ secrets.DB_PASSWORD }}",
    "const token = await getToken(user1);",
    "private_key: Ed25519PrivateKey",
    "secret = base64.b64decode(secret_b64)",
  ],
  "ignores repeated characters in the format of a token": [
    `${"ghp_"}${"a".repeat(36)} ${"AKIA"}${"Z".repeat(16)}`,
    `client_secret = "${"a1".repeat(16)}"`,
    'secret: "00000000-0000-0000-0000-000000000000"',
    `${"xoxb-"}1234-TOKEN-GOES-HERE`,
  ],
  "ignores aliases, secret stores and the names of algorithms": [
    "password: *db_pass1",
    'password: "@Microsoft.KeyVault(SecretName=db2)"',
    "secret: projects/123456/secrets/db/versions/3",
    'secret = "AES-256-GCM"; token = "o200k_base"; private_key: id_rsa_2026',
    'secret = "sk_test_" + suffix',
  ],
  "ignores hashes, ids, timestamps and public keys": [
    "commit <hex:40> request_id=<uuid> at 1735689600123",
    '"integrity": "sha512-<alnum:86>=="',
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI<alnum:43> ci@runner.fernwick.io",
  ],
};

for (const [behaviour, templates] of Object.entries(CASES)) {
  Deno.test(`scanSensitive() ${behaviour}`, () => {
    for (const template of templates) assertFindsMarked(template);
  });
}

Deno.test("scanSensitive() gives each kind of value its type and severity", () => {
  const expected = {
    "«mira@fernwick.io»": "email warn",
    "«13912345678»": "phone_cn warn",
    "«4539148803436467»": "credit_card warn",
    "«11010519491231002X»": "cn_id warn",
    "«-----BEGIN PRIVATE KEY-----\n<base64:64>»": "private_key deny",
    "«eyJhbGciOiJIUzI1NiJ9.eyJ<url:30>.<url:43>»": "jwt deny",
    "Bearer «<alnum:32>»": "bearer_token deny",
    [TOKEN]: "api_key deny",
    "api_key=«<alnum:32>»": "api_key deny",
    "«LTAI5t<alnum:18>»": "aliyun_access_key_id deny",
    "AccessKeySecret=«<alnum:30>»": "aliyun_access_key_secret deny",
    [`password=${PASSWORD}`]: "generic_secret_field deny",
  };
  for (const [template, description] of Object.entries(expected)) {
    const [{ type, severity }] = assertFindsMarked(template);
    assertEquals(`${type} ${severity}`, description);
  }
});

Deno.test("a finding says whether only a name identifies it and whether it is a test value", () => {
  const expected = {
    [TOKEN]: [false, false],
    [`password=${PASSWORD}`]: [true, false],
    "password=«Harbour2031!»": [true, false],
    "password=«Password123!»": [true, true],
    "postgres://app:«s3cret»@db/shop": [true, true],
    "«mira@fernwick.io»": [false, false],
  };
  for (const [template, flags] of Object.entries(expected)) {
    const [{ isNameOnly, isTestValue }] = assertFindsMarked(template);
    assertEquals([isNameOnly, isTestValue], flags, template);
  }
});

Deno.test("scanSensitive() gives one finding, from the most specific rule", () => {
  for (const template of [`Authorization: Bearer ${TOKEN}`, `https://ci:${TOKEN}@fernwick.io`]) {
    const findings = assertFindsMarked(template);
    assertEquals(findings.map(({ rule }) => rule), ["github.token"]);
  }
});

Deno.test("scanSensitive() reports samples and defaults only on request", () => {
  const text = "password=changeme for user@example.com";
  assertEquals((scanSensitive(text)).findings, []);
  const { findings } = scanSensitive(text, { includeLowConfidence: true });
  assertEquals(findings.map(({ type }) => type), ["generic_secret_field", "email"]);
  assert(findings.every(({ confidence }) => confidence < 0.5));
});

Deno.test("evidence shows a provider's prefix or two digits, and nothing of a password", () => {
  const text = `${generateToken()} password=${generatePassword()} 13912345678 mira@fernwick.io`;
  const evidence = (scanSensitive(text)).findings.map((finding) => finding.evidence);
  assertEquals(evidence, ["ghp_***", "***", "***78", "***"]);
  const quoted = evidence.map((evidenceText) => `password=${evidenceText}`).join("\n");
  assertEquals((scanSensitive(quoted, { includeLowConfidence: true })).findings, []);
});

Deno.test("a custom rule gives custom findings, but none inside a placeholder", () => {
  const customRules = [createPatternRule("team.code", /[A-Z]{3}_[A-Z]+/g)];
  const { findings } = scanSensitive("OPS_ALPHA [REDACTED_API_KEY]", { customRules: customRules });
  assertEquals(
    findings.map(({ rule, category, start, end }) => [rule, category, start, end]),
    [["team.code", "custom", 0, 9]],
  );
});

Deno.test("a custom rule neither displaces nor joins credentials", () => {
  const text = `${generateToken()} and ${generateToken()}`;
  const { findings } = scanSensitive(text, { customRules: [createPatternRule("all", /.+/g)] });
  assertEquals(
    findings.filter(({ rule }) => rule !== "all"),
    (scanSensitive(text)).findings,
  );
});

Deno.test("scanSensitive() finds secrets next to malformed or very long text", () => {
  const adjacentTexts = [
    "\ud83d",
    "\0",
    "\ufffd",
    "a".repeat(8_000_000),
    "a1".repeat(4_000_000),
    "1 ".repeat(500_000),
    "key ".repeat(333_333),
    fillRandom("<base64:999>").repeat(4000),
    `password="${"x y ".repeat(500_000)}`,
    `-----BEGIN ${"RSA PRIVATE KEY"}-----\n`.repeat(100_000),
  ];
  for (const adjacentText of adjacentTexts) {
    const secrets = [generateToken(), generatePassword()];
    const separator = adjacentText.length === 1 ? "" : "\n";
    const text = [adjacentText, secrets[0], adjacentText, `password=${secrets[1]}`, adjacentText]
      .join(separator);
    const { status, findings } = scanSensitive(text);
    assertEquals(status, "complete");
    assertEquals(findings.map(({ start, end }) => text.slice(start, end)), secrets);
  }
});

Deno.test("scanSensitive() reports the full span of a 12 MB token", () => {
  const text = generateToken() + "Ab1".repeat(4_000_000);
  const { findings } = scanSensitive(text);
  assertEquals(findings.map(({ start, end }) => [start, end]), [[0, text.length]]);
});

Deno.test("every one of 200,000 findings is reported", () => {
  const { status, findings } = scanSensitive(`${generateToken()}\n`.repeat(200_000));
  assertEquals([status, findings.length], ["complete", 200_000]);
});

Deno.test("megabytes of near misses are scanned completely", () => {
  const paddings = [
    "key=${A1} ".repeat(100_000),
    "cookie: a=b1; ".repeat(100_000),
    fillRandom("id <alnum:20> ").repeat(100_000),
    "+44 20 7946 0958\n".repeat(30_000),
    `user,password\n${"a,1\n".repeat(30_000)}`,
    "\\/".repeat(500_000),
  ];
  for (const padding of paddings) {
    const secrets = [generatePassword(), generateToken()];
    const text = `${padding}\npassword=${secrets.join("\n")}`;
    const { status, findings } = scanSensitive(text);
    assertEquals(status, "complete", padding.slice(0, 20));
    assertEquals(findings.slice(-2).map(({ start, end }) => text.slice(start, end)), secrets);
  }
});
