import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { MemoFileError } from "../../../lib/memo/files.ts";
import { updateHeaderTimestamp } from "../../../lib/memo/update_timestamp.ts";
import { createMemoHeader, encodeUtf16, OLD_STAMP, writeMemo } from "../../support/memo.ts";
import { Sandbox } from "../../support/sandbox.ts";

const NOW = new Date("2021-03-04T20:06:07.089Z");
const NEW_STAMP = "2021-03-04T20:06:07Z";

const encode = (text: string) => new TextEncoder().encode(text);

function getStampedBytes(header: string | Uint8Array): Uint8Array {
  using sandbox = new Sandbox();
  const memo = writeMemo(sandbox, header);
  updateHeaderTimestamp(memo, NOW);
  return Deno.readFileSync(`${memo}/status.md`);
}

Deno.test("a timestamp keeps its form and its zone", () => {
  const forms = {
    [OLD_STAMP]: NEW_STAMP,
    "2020-05-01T09:30:00.000Z": "2021-03-04T20:06:07.089Z",
    "2020-05-01T09:30:00.123456+00:00": "2021-03-04T20:06:07.089000+00:00",
    "2020-05-01T09:30:00+09:00": "2021-03-05T05:06:07+09:00",
    "2020-05-01 09:30 -0330": "2021-03-04 16:36 -0330",
    "2020-05-01 09:30 UTC, by leader": "2021-03-04 20:06 UTC, by leader",
    "2020-05-01T09:30:00": NOW.toLocaleString("sv").replace(" ", "T"),
    "2020-05-01": NOW.toLocaleDateString("sv"),
    "2099-01-01T00:00:00Z": NEW_STAMP,
    "never": NEW_STAMP,
    "": NEW_STAMP,
    "2020년 5월 1일": NEW_STAMP,
    "2020/5/1 9:30 by leader, after review": `${NEW_STAMP} by leader, after review`,
    "2020年5月1日，由组长确认": `${NEW_STAMP}，由组长确认`,
    "never; ask leader first": `${NEW_STAMP}; ask leader first`,
    "never reviewed by QA": "never reviewed by QA",
    "1 May 2020, before the release": "1 May 2020, before the release",
  };
  for (const [stamp, expected] of Object.entries(forms)) {
    const text = new TextDecoder().decode(getStampedBytes(createMemoHeader({ stamp })));
    assertEquals(text, createMemoHeader({ stamp: expected }));
  }
});

Deno.test("stamping changes no other byte, whatever the file holds", () => {
  fc.assert(
    fc.property(
      fc.constantFrom("", "\uFEFF"),
      fc.constantFrom("Project Status", "프로젝트 상태", "项目状态 😀"),
      fc.constantFrom(OLD_STAMP, "never"),
      fc.constantFrom("\n", "\r\n", ""),
      fc.string({ unit: "grapheme", maxLength: 2000, size: "max" }),
      (mark, title, stamp, ending, rest) => {
        const file = (value: string) =>
          new Uint8Array([
            ...encode(`${mark}# ${title} (Last Updated: ${value})${ending}`),
            ...encode(rest),
          ]);
        assertEquals(getStampedBytes(file(stamp)), file(NEW_STAMP));
      },
    ),
    { seed: 8, numRuns: 60 },
  );
});

Deno.test("a header with no timestamp in its title is left alone", () => {
  const headers = [
    encode(`# Project Status\n\n## Objective\nShow (Last Updated: ${OLD_STAMP}) on the page\n`),
    encode("# Project Status\nThe Last Updated: field is gone for now.\n"),
    encode(""),
  ];
  for (const header of headers) assertEquals(getStampedBytes(header), header);
});

Deno.test("stamping keeps the file itself: its mode, and the handle of an agent that writes", () => {
  for (const stamp of [OLD_STAMP, "never"]) {
    using sandbox = new Sandbox();
    const memo = writeMemo(sandbox, createMemoHeader({ stamp }));
    const path = `${memo}/status.md`;
    Deno.chmodSync(path, 0o664);
    using agent = Deno.openSync(path, { append: true });
    updateHeaderTimestamp(memo, NOW);
    agent.writeSync(encode("- qa: testing\n"));
    assertEquals(
      Deno.readTextFileSync(path),
      `${createMemoHeader({ stamp: NEW_STAMP })}- qa: testing\n`,
    );
    assertEquals(Deno.statSync(path).mode! & 0o777, 0o664);
  }
});

Deno.test("notes that nobody touched keep their timestamp, until a slot changes", () => {
  using sandbox = new Sandbox();
  const memo = writeMemo(sandbox);
  const touch = (file: string, time: Date) => Deno.utimeSync(`${memo}/${file}`, time, time);
  const justAfterStamping = new Date(Date.parse(OLD_STAMP) + 900);
  touch("status.md", justAfterStamping);
  touch("agents/backend.md", justAfterStamping);
  updateHeaderTimestamp(memo, NOW);
  assertEquals(Deno.statSync(`${memo}/status.md`).mtime, justAfterStamping);
  touch("agents/backend.md", NOW);
  updateHeaderTimestamp(memo, NOW);
  assertEquals(Deno.readTextFileSync(`${memo}/status.md`), createMemoHeader({ stamp: NEW_STAMP }));
});

Deno.test("a linked header stays a link, and its target unchanged", () => {
  using sandbox = new Sandbox();
  const target = sandbox.writeFile("elsewhere.md", createMemoHeader());
  const memo = writeMemo(sandbox);
  Deno.removeSync(`${memo}/status.md`);
  Deno.symlinkSync(target, `${memo}/status.md`);
  assertThrows(() => updateHeaderTimestamp(memo, NOW), MemoFileError, "link");
  assert(Deno.lstatSync(`${memo}/status.md`).isSymlink);
  assertEquals(Deno.readTextFileSync(target), createMemoHeader());
});

Deno.test("a UTF-16 header is stamped in UTF-16, and invalid text is not written", () => {
  for (const stamp of [OLD_STAMP, "never"]) {
    for (const byteOrder of ["le", "be"]) {
      assertEquals(
        getStampedBytes(encodeUtf16(createMemoHeader({ stamp }), byteOrder)),
        encodeUtf16(createMemoHeader({ stamp: NEW_STAMP }), byteOrder),
      );
    }
  }
  const gbk = new Uint8Array([0xb8, 0xf1, ...encode(createMemoHeader())]);
  assertThrows(() => getStampedBytes(gbk), MemoFileError, "not valid UTF-8");
});
