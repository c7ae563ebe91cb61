import { createHash } from "node:crypto";
import { assertEquals } from "@std/assert";
import { join } from "pathe";
import { ROOT } from "../../scripts/toolchain/paths.ts";
import { captureOutput, findExecutable, requireSuccess } from "../../scripts/toolchain/process.ts";
import { requireBuild } from "../support/build.ts";
import { assertSecretIsRedacted } from "../support/installation.ts";
import { QwenFixture } from "../support/qwen.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("the release archive", async (test) => {
  using release = new Sandbox();
  const args = ["task", "package", requireBuild(), "--out", release.project];
  await captureOutput(Deno.execPath(), args, { cwd: ROOT });
  const [digest, name] = Deno.readTextFileSync(join(release.project, "SHA256SUMS")).split(/\s+/);
  const archive = join(release.project, name);

  await test.step("matches its checksum", () => {
    assertEquals(createHash("sha256").update(Deno.readFileSync(archive)).digest("hex"), digest);
  });

  await test.step("guards Qwen Code with only bash on PATH", async () => {
    using host = await QwenFixture.create();
    Deno.symlinkSync(findExecutable("bash")!, join(host.bin, "bash"));
    host.env.PATH = host.bin;
    requireSuccess("qwen", await host.runQwen(["extensions", "install", archive, "--consent"]));
    await assertSecretIsRedacted(host);
  });
});
