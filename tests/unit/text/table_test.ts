import { assertEquals } from "@std/assert";
import { formatTable } from "../../../lib/text/table.ts";

Deno.test("formatTable() counts a Chinese character as two columns", () => {
  const rows = [["规则", "次数", "说明"], ["git", "7", ""], ["secret", "12", "x"]];
  assertEquals(formatTable(rows, ["left", "right"]), [
    "规则    次数  说明",
    "git        7",
    "secret    12  x",
  ]);
});
