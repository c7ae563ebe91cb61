import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { clipJson } from "../../../lib/text/clip_json.ts";
import { truncateText } from "../../../lib/text/truncate.ts";

Deno.test("truncate() keeps within its limit and never splits a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.integer({ min: 2, max: 20 }), (text, limit) => {
      const cut = truncateText(text, limit);
      assert(cut.length <= limit && cut.isWellFormed());
      assert(cut === text || text.startsWith(cut.slice(0, -1)));
    }),
    { seed: 3 },
  );
});

Deno.test("clip() keeps a small value whole and bounds a large one", () => {
  const small = { command: "ls", flags: [1, true, null] };
  assertEquals(clipJson(small, String), small);
  const wide = Array.from({ length: 50_000 }, () => ({ text: "x".repeat(100) }));
  const deep = JSON.parse(`${"[".repeat(5000)}${"]".repeat(5000)}`);
  for (const large of [wide, deep]) assert(JSON.stringify(clipJson(large, String)).length < 8000);
});
