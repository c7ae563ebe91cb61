import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "pathe";
import { ROOT } from "../../scripts/toolchain/paths.ts";
import { runProcess } from "../../scripts/toolchain/process.ts";
import { requireBuild } from "../support/build.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("the demo shows a guarded run and leaves the user's Qwen Code alone", async () => {
  using user = new Sandbox();
  const { code, stdout, stderr } = await runProcess(
    join(ROOT, "scripts/demo.sh"),
    [requireBuild()],
    {
      env: { QWEN_HOME: user.qwenHome },
    },
  );
  assertEquals(code, 0, stdout + stderr);
  assertEquals(stdout.match(/^ {3}Checked: /gm)?.length, 6);
  assertMatch(stdout, /\$ agent-sec events\n[^]*code_scan/);
  assert(!/ghp_\w{20}/.test(stdout), "The demo printed its token");
  assertEquals(user.readFiles(user.qwenHome), {});
});
