import { assertEquals, assertThrows } from "@std/assert";
import { Buffer } from "node:buffer";
import { decodeText, InvalidTextError } from "../../../lib/text/decode.ts";

const TEXT = "密码 = café 🙂\r\n";

Deno.test("decodeText() returns the same text for UTF-8 and for UTF-16 with a BOM", () => {
  const littleEndian = Buffer.from(`\uFEFF${TEXT}`, "utf16le");
  const bigEndian = Buffer.from(littleEndian).swap16();
  for (const bytes of [Buffer.from(TEXT), Buffer.from(`\uFEFF${TEXT}`), littleEndian, bigEndian]) {
    assertEquals(decodeText(bytes), TEXT);
  }
});

Deno.test("decodeText() rejects GBK, UTF-16 without a BOM and truncated UTF-16", () => {
  const gbk = Uint8Array.of(0xc3, 0xdc, 0xc2, 0xeb);
  assertThrows(() => decodeText(gbk), InvalidTextError, "not valid UTF-8");
  assertThrows(() => decodeText(Buffer.from("key", "utf16le")), InvalidTextError, "UTF-8");
  assertThrows(() => decodeText(Uint8Array.of(0xff, 0xfe, 0x61)), InvalidTextError, "UTF-16LE");
});
