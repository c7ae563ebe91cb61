import { assert, assertEquals } from "@std/assert";
import { scanStructured } from "../../../../lib/scanners/sensitive/structured.ts";
import { fillRandom, generatePassword, generateToken } from "../../../support/credentials.ts";
import { createPatternRule } from "./support.ts";

const FIELD = "[REDACTED_GENERIC_SECRET_FIELD]";
const KEY = "[REDACTED_API_KEY]";

function scanAndRedact(value: unknown) {
  return (scanStructured(value)).redact();
}

Deno.test("scanStructured() scans decoded strings", () => {
  const content = `a\n${generateToken()}\tA=1\npassword="${generatePassword()}"`;
  assertEquals(scanAndRedact({ content }), {
    content: `a\n${KEY}\tA=1\npassword="${FIELD}"`,
  });
  assertEquals(scanAndRedact(`use ${generateToken()}`), `use ${KEY}`);
});

Deno.test("scanStructured() classifies a value by its key or by the name beside it", () => {
  const secret = generatePassword();
  const shapes = [
    (password: string) => ({ password }),
    (value: string) => ({ name: "DB_PASSWORD", value }),
    (value: string) => ({ value, name: "DB_PASSWORD" }),
    (item: string) => ({ passwords: [item, item] }),
    (item: string) => ({ args: ["deploy", "--password", item] }),
    (item: string) => ["--password", item],
  ];
  for (const shape of shapes) assertEquals(scanAndRedact(shape(secret)), shape(FIELD));
  assertEquals(scanAndRedact({ password: `it's "${secret}"` }), { password: FIELD });
});

Deno.test("scanStructured() does not pair a string with the field after it", () => {
  const value = { prompt: "password:", build: "Kq7release2x4", list: ["token", "Kq7release2x4"] };
  assertEquals((scanStructured(value)).findings, []);
});

Deno.test("scanStructured() turns a sensitive number into a placeholder", () => {
  assertEquals(scanAndRedact({ n: 13800138000, size: 4 }), {
    n: "[REDACTED_PHONE_CN]",
    size: 4,
  });
});

Deno.test("scanStructured() redacts keys and keeps every entry", () => {
  const value = JSON.parse(
    `{"${generateToken()}":1,"${generateToken()}":null,"__proto__":{"a":2}}`,
  );
  assertEquals(
    JSON.stringify(scanAndRedact(value)),
    `{"${KEY}":1,"${KEY} (2)":null,"__proto__":{"a":2}}`,
  );
});

Deno.test("scanStructured() finds a key that is split into an array of lines", () => {
  const body = fillRandom("<alnum:64>");
  const lines = ["-----BEGIN PRIVATE KEY-----", body, body, "-----END PRIVATE KEY-----"];
  assertEquals(scanAndRedact({ lines }), {
    lines: lines.map(() => "[REDACTED_PRIVATE_KEY]"),
  });
});

Deno.test("redact() replaces only the chosen findings and does not mutate the value", () => {
  const token = generateToken();
  const value = { a: [`x ${token}`], b: { to: "mira@fernwick.io" } };
  const scan = scanStructured(value);
  assertEquals(scan.findings.map(scan.getValue), [token, "mira@fernwick.io"]);
  assertEquals(scan.redact(scan.findings.slice(0, 1)), { a: [`x ${KEY}`], b: value.b });
  assertEquals(value.a, [`x ${token}`]);
  assert(scan.redact([]) === value);
});

Deno.test("redact() returns a clean value itself", () => {
  for (const value of [{ a: ["b", 1, null, true] }, "text", 7, null, undefined]) {
    assert(scanAndRedact(value) === value);
  }
});

Deno.test("scanStructured() handles a depth of 10,000 and 100,000 strings", () => {
  const createNestedJson = (inner: string) =>
    `${'{"a":['.repeat(5000)}"${inner}"${"]}".repeat(5000)}`;
  let inner = scanAndRedact(JSON.parse(createNestedJson(generateToken()))) as {
    a: unknown[];
  };
  for (let level = 0; level < 5000; level++) inner = inner.a[0] as typeof inner;
  assertEquals(inner as unknown, KEY);

  const words = Array.from({ length: 100_000 }, (_, index) => `item ${index}`);
  assertEquals(scanAndRedact([...words, generateToken()]), [...words, KEY]);
});

Deno.test("an anchored custom rule applies to each string", () => {
  const customRules = [createPatternRule("ticket", /^T-\d+$/g)];
  const scan = scanStructured({ a: "T-1", b: "see T-2" }, { customRules: customRules });
  assertEquals(scan.redact(), { a: "[REDACTED_TICKET]", b: "see T-2" });
});
