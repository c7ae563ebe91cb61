import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { scanStructured } from "../../../../lib/scanners/sensitive/structured.ts";
import { fillRandom } from "../../../support/credentials.ts";
import { assertFindsMarked } from "./support.ts";

const PASSWORD = "«Kq<alnum:9>4»";
const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

function generatePasswords(symbols, length) {
  const unit = fc.constantFrom(...ALPHANUMERIC, ...symbols);
  const password = fc.string({ unit, minLength: length, maxLength: length });
  return fc.sample(fc.noBias(password), { seed: 20_260_801, numRuns: 300 });
}

for (const prefix of ["DB_PASSWORD=", "export DB_PASSWORD=", "  password: ", "password = "]) {
  Deno.test(`at most 2% of generated passwords survive after "${prefix}"`, async () => {
    for (const symbols of ["!@#$%^&*", PUNCTUATION, `${PUNCTUATION}£€§éßж密🔑`]) {
      for (const length of prefix.includes("DB") ? [8, 12, 20, 40] : [16, 32]) {
        const survivors = [];
        const passwords = await generatePasswords(symbols, length);
        for (const password of passwords) {
          const { findings } = scanSensitive(`A=1\n${prefix}${password}\nB=2\n`);
          const start = prefix.length + 4;
          const isCovered = findings.some((finding) =>
            finding.start <= start && finding.end >= start + password.length
          );
          if (!isCovered) survivors.push(password);
        }
        assert(survivors.length <= passwords.length * 0.02, survivors.join("  "));
      }
    }
  });
}

const CASES = {
  "finds a chosen password with non-ASCII characters or quotes": [
    "DB_PASSWORD=«Summer£2031x»\r\nDB_HOST=db",
    "DB_PASSWORD=«pässwörter» # rotated",
    "DB_PASSWORD=«it's;Harbour7»",
    "run --password «Kq7£mZp2x» --yes",
  ],
  "ignores references and expressions on a configuration line": [
    'DB_PASSWORD=$(pwgen)\nAPI_TOKEN="${CI_TOKEN}"\nDB_PASSWORD=os.environ["DB_PW"]',
    "DB_PASSWORD=<password>\nDB_PASSWORD=请填写你的密码\n  token: Option<Vec<u8>>,",
  ],
  "finds a password column with any delimiter and line ending": [
    ...[",", ";", "\t", "|", ", "].flatMap((delimiter) =>
      ["\n", "\r\n", "\r"].map((newline) =>
        `id,Password,city\n1,${PASSWORD},Lyon\n2,${PASSWORD},Bern\n`
          .replaceAll(",", delimiter).replaceAll("\n", newline)
      )
    ),
  ],
  "finds a password column among quoted, multi-line, blank and short rows": [
    `name,note,password\n"Lee, A","say ""hi""\nagain",${PASSWORD}\n\n,,\nKim\nKim,x\nRao,,"«a,b ""7Q»"`,
    `\ufeffsep=;\nStaff list\n\n"Name";"Password (initial)";"Address 1";\n"Lee";"${PASSWORD}";"x";`,
    `姓名,登录密码,部门\n李,${PASSWORD},销售\n王,«sunflowers»,财务`,
    `     1\tpassword,user\n     2\t${PASSWORD},ci`,
    `password\n${PASSWORD}\n${PASSWORD}\n`,
    `user,password\nci,${PASSWORD}\n\ntoken,owner\n«<alnum:30>»,team42x`,
  ],
  "finds a provider's token after a letter or digit": [
    "present«ghp_<alnum:36>» 7«AKIA<base32:16>» x«sk-ant-api03-<url:93>AA» is«sk-<alnum:48>»",
    "task-<alnum:48> whatsapp-<alnum:24>",
  ],
  "finds the data of a Kubernetes Secret and of no other object": [
    "items:\n- data:\n    a: <base64:24>\n  kind: ConfigMap\n- data:\n    a: «<base64:24>»\r\n" +
    '    b: "«YWRtaW4=»" # user\n  kind: Secret\n- data:\n    a: <base64:24>\n  kind: ConfigMap',
    "kind: Secret\ndata: {a: «<base64:24>», b: '«<base64:24>»'}",
    "     1\tkind: Secret\n     2\tdata:\n     3\t  a: «<base64:24>»\n     4\ttype: Opaque",
    '{\n  "data": {\n    "a": "«<base64:24>»",\n    "b": "«<base64:24>»"\n  },\n  "kind": "Secret"\n}',
    '{"last":"{\\"data\\":{\\"a\\":\\"«<base64:24>»\\"},\\"kind\\":\\"Secret\\"}"}',
  ],
};

for (const [behaviour, templates] of Object.entries(CASES)) {
  Deno.test(`scanSensitive() ${behaviour}`, () => {
    for (const template of templates) assertFindsMarked(template);
  });
}

Deno.test("scanStructured() redacts the data of a Kubernetes Secret", () => {
  const scan = scanStructured({ data: { a: "YWRtaW4=" }, kind: "Secret", type: "Opaque" });
  const data = { a: "[REDACTED_GENERIC_SECRET_FIELD]" };
  assertEquals(scan.redact(), { data, kind: "Secret", type: "Opaque" });
});

Deno.test("scanSensitive() completes on a table with 400,000 findings", () => {
  const row = fillRandom("mira@fernwick.io,Kq<alnum:9>4\n");
  const { status, findings } = scanSensitive(`email,password\n${row.repeat(200_000)}`);
  assertEquals([status, findings.length], ["complete", 400_000]);
});
