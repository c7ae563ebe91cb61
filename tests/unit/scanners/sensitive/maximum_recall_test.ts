import { assert } from "@std/assert";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { redactSpans } from "../../../../lib/text/placeholders.ts";
import { fillRandom } from "../../../support/credentials.ts";
import { assertFindsMarked } from "./support.ts";

const OPTIONS = { maximumRecall: true };

Deno.test("maximumRecall reports low-confidence matches and unnamed random strings", () => {
  for (
    const template of [
      "password=«changeme»",
      "«<hex:32>»\n",
      "id «<uuid>» done",
      "echo «Kq7!mZ#p2x$Lw9»",
      "/home/app/cache/«<hex:40>»/index.json",
      "/tmp/agent-sec-«<hex:16>»/my home/x",
      "REQUEST_ID=«<alnum:40>»",
    ]
  ) assertFindsMarked(template, OPTIONS);
});

Deno.test("maximumRecall keeps words, identifiers and paths", () => {
  for (
    const text of [
      "/usr/lib/x86_64-linux-gnu/libssl.so.3 node_modules/@types/node/fs/promises.d.ts",
      "AbstractSingletonProxyFactoryBean getElementsByTagNameNS XMLHttpRequestUpload",
      "AGENT_SEC_DATA_DIR=/tmp/data --no-experimental-fetch internationalization",
      "2026-05-06T10:00:00Z db/migrate/20260506100000_add_index_to_users.rb",
      "src/main/java/org/acme/http2/Utf8StreamJsonParser.java feature/JIRA-1234-fix-login",
    ]
  ) assertFindsMarked(text, OPTIONS);
});

Deno.test("maximumRecall removes at least 99% of random strings of each alphabet", () => {
  for (const template of ["<hex:32>", "<alnum:24>", "<base64:64>", "<url:43>", "<lower:32>"]) {
    const values = Array.from({ length: 500 }, () => fillRandom(template));
    const text = values.join("\n");
    const lines = redactSpans(text, (scanSensitive(text, OPTIONS)).findings).split("\n");
    const survivors = lines.filter((line) => /\S{12}/.test(line.replace(/\[\w+\]/g, " ")));
    assert(survivors.length <= 5, `${template}: ${survivors.join(" ")}`);
  }
});
