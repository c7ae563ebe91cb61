import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { KeywordIndex } from "../../../lib/text/keyword_index.ts";

Deno.test("KeywordIndex finds the same occurrences as a comparison at every offset", () => {
  // `F` and `密` have the same hash.
  const unit = fc.constantFrom(..."aAfF!密");
  const keywords = fc.uniqueArray(fc.string({ unit, minLength: 2, maxLength: 4 }));
  const text = fc.string({ unit, maxLength: 60, size: "max" });
  return fc.assert(
    fc.property(keywords, text, fc.boolean(), (keywords, text, ignoreCase) => {
      const index = new KeywordIndex();
      for (const keyword of keywords) index.addKeyword(keyword, keyword, ignoreCase);
      const actual = [];
      index.searchText(text, (keyword, start, end) => actual.push(`${keyword} ${start} ${end}`));
      const foldCase = (value) => ignoreCase ? value.toLowerCase() : value;
      const expected = keywords.flatMap((keyword) =>
        [...text].map((_, start) => start)
          .filter((start) => foldCase(text).startsWith(foldCase(keyword), start))
          .map((start) => `${keyword} ${start} ${start + keyword.length}`)
      );
      assertEquals(actual.sort(), expected.sort());
    }),
    { seed: 5, numRuns: 500 },
  );
});
