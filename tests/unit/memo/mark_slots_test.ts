import { assertEquals } from "@std/assert";
import { markActiveSlots } from "../../../lib/memo/mark_slots.ts";
import { createMemoHeader, createMemoSlot, encodeUtf16, writeMemo } from "../../support/memo.ts";
import { Sandbox } from "../../support/sandbox.ts";

const NOW = new Date("2021-03-04T20:06:07Z");
const MARK = "- 2021-03-04T20:06:07Z pre-compact triggered";

Deno.test("only the slots that Active Agents lists are marked, however it lists them", () => {
  const agentLists = [
    ["- backend: waiting for qa", "- 리뷰어"],
    ["* **Backend** — waiting for qa", "* `리뷰어` (reading)"],
    ["1. backend - waiting for qa", "2. 리뷰어：阅读"],
    ["backend, 리뷰어"],
    ["| Agent | Task |", "|---|---|", "| backend | waiting for qa |", "| 리뷰어 | reading |"],
    ["- The API: [notes](agents/backend.md)", "- Review: .harness\\agents\\리뷰어.md"],
  ];
  for (const agents of agentLists) {
    using sandbox = new Sandbox();
    const memo = writeMemo(sandbox, createMemoHeader({ agents }));
    const slots = ["backend", "리뷰어", "qa", "back"];
    const paths = slots.map((slot) =>
      sandbox.writeFile(`.harness/agents/${slot}.md`, createMemoSlot(slot))
    );
    assertEquals(markActiveSlots(memo, NOW), []);
    assertEquals(
      paths.map((path) => Deno.readTextFileSync(path)),
      slots.map((slot, index) => createMemoSlot(slot) + (index < 2 ? `${MARK}\n` : "")),
      agents.join("\n"),
    );
  }
});

Deno.test("a mark takes a line of its own, with the slot's line ending", () => {
  const cases = [["", `${MARK}\n`], ["a", `a\n${MARK}\n`], ["a\r\nb", `a\r\nb\r\n${MARK}\r\n`]];
  for (const [before, after] of cases) {
    using sandbox = new Sandbox();
    const memo = writeMemo(sandbox);
    const slot = sandbox.writeFile(".harness/agents/backend.md", before);
    markActiveSlots(memo, NOW);
    assertEquals(Deno.readTextFileSync(slot), after);
  }
});

Deno.test("nothing is written through a link, and the other slots are still marked", () => {
  using sandbox = new Sandbox();
  const memo = writeMemo(
    sandbox,
    createMemoHeader({ agents: ["- a", "- b", "- backend", "- ../../outside"] }),
  );
  const outside = sandbox.writeFile("outside.md", "kept\n");
  Deno.symlinkSync(outside, `${memo}/agents/a.md`);
  Deno.linkSync(outside, `${memo}/agents/b.md`);
  assertEquals(markActiveSlots(memo, NOW).length, 1);
  assertEquals(Deno.readTextFileSync(outside), "kept\n");
  assertEquals(
    Deno.readTextFileSync(`${memo}/agents/backend.md`),
    `${createMemoSlot("backend")}${MARK}\n`,
  );
});

Deno.test("a UTF-16 slot is marked in UTF-16", () => {
  using sandbox = new Sandbox();
  const memo = writeMemo(sandbox);
  const slot = sandbox.writeFile(".harness/agents/backend.md", encodeUtf16("a\r\nb"));
  markActiveSlots(memo, NOW);
  assertEquals(Deno.readFileSync(slot), encodeUtf16(`a\r\nb\r\n${MARK}\r\n`));
});
