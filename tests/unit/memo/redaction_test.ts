import { assertEquals, assertStringIncludes } from "@std/assert";
import { createScan } from "../../../lib/core/scan.ts";
import { describeRedaction, redactMemoText } from "../../../lib/memo/redaction.ts";

Deno.test("text that was not fully scanned is withheld whole, with the reason", () => {
  const scanResult = { sensitive: createScan([], "too many matches"), injection: createScan([]) };
  assertEquals(redactMemoText("# Project Status", scanResult), "");
  assertStringIncludes(
    describeRedaction([scanResult]).en,
    "could not be fully checked (too many matches)",
  );
});
