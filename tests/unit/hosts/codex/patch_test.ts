import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { listPatchOperations, willPatchApply } from "../../../../lib/hosts/codex/patch.ts";
import { Sandbox } from "../../../support/sandbox.ts";

const createPatch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");

Deno.test("listPatchOperations() gives an operation for each file and hunk", () => {
  const patch = createPatch(
    ...["*** Add File: a", "+one", "+two", "*** Delete File: /b"],
    ...["*** Update File: c", "@@ heading", " keep", "", "-old", "+new", "@@", "+last"],
    ...["*** Update File: d", "*** Move to: e f"],
  );
  for (const text of [patch, patch.replaceAll("\n", "\r\n")]) {
    assertEquals(listPatchOperations(text, "/p"), [
      { kind: "write", path: "/p/a", text: "one\ntwo" },
      { kind: "delete", path: "/b" },
      { kind: "write", path: "/p/c", text: "keep\n\nnew", replacedText: "keep\n\nold" },
      { kind: "write", path: "/p/c", text: "last", replacedText: "" },
      { kind: "execute", command: "mv /p/d '/p/e f'", directory: "/p" },
    ]);
  }
});

Deno.test("willPatchApply() accepts only valid hunks that match in order", () => {
  using sandbox = new Sandbox();
  const cases = [
    [["@@", "-one", "+1", "@@ two", "-three", "*** End of File"], true],
    [["*** Move to: b", " one", "+inserted", " two"], true],
    [["-on", "+1"], false],
    [["@@", "-two", "@@", "-one"], false],
    [["@@ absent", "-one"], false],
    [["-one", "*** End of File"], false],
    [["-one", "+first line", "second line of a value"], false],
    [["-one", "*** Update File: a", "-two"], false],
    [["-one", "*** Add File: b", "+first line", "-----END"], false],
  ];
  for (const text of ["one\ntwo\nthree\n", "one\r\ntwo\r\nthree"]) {
    sandbox.writeFile("a", text);
    for (const [lines, expected] of cases) {
      const patch = createPatch("*** Update File: a", ...lines);
      assertEquals(willPatchApply(patch, sandbox.project), expected, patch);
    }
  }
});

Deno.test("listPatchOperations() finds a deletion after any lines", () => {
  const line = fc.oneof(fc.string(), fc.constantFrom("@@", "*** Move to: x", "*** End of File"));
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const operations = listPatchOperations(createPatch(...lines, "*** Delete File: z"), "/p");
      assertEquals(operations.at(-1), { kind: "delete", path: "/p/z" });
    }),
    { seed: 1 },
  );
});
