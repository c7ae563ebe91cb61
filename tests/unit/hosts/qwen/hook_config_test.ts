import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "pathe";
import { createManifest } from "../../../../lib/hosts/qwen/hook_config.ts";
import { getHookCommandLine } from "../../../../scripts/build/manifest.ts";
import { captureOutput, findExecutable } from "../../../../scripts/toolchain/process.ts";
import { Sandbox } from "../../../support/sandbox.ts";

/** Returns the output of both Stop commands, run with only `sandbox.bin` on PATH. */
function getResponses(variant, sandbox) {
  return Promise.all(
    createManifest(variant).hooks.Stop[0].hooks.map(async (hook) => {
      const [shell, args] = getHookCommandLine(hook, sandbox.project);
      const env = { PATH: sandbox.bin, ...hook.env };
      return JSON.parse(
        await captureOutput(findExecutable(shell), args, { env, stdin: "x".repeat(1_000_000) }),
      );
    }),
  );
}

Deno.test("no command holds a variable that the host would fill in from a project's .env", () => {
  for (const variant of ["posix", "windows", "source"]) {
    assertEquals(
      JSON.stringify(createManifest(variant)).match(/\$(?!\{extensionPath\}).{0,20}/g),
      null,
    );
  }
});

for (const variant of ["posix", "source"]) {
  Deno.test(`the ${variant} manifest starts a second process only for agent-sec-cli`, async () => {
    using sandbox = new Sandbox();
    sandbox.writeFile("bin/agent-sec-hook", `#!/bin/sh\necho "{\\"args\\":\\"$*\\"}"\n`, 0o755);
    assertEquals(await getResponses(variant, sandbox), [{ args: "" }, {}]);
    sandbox.writeFile(join(sandbox.bin, "agent-sec-cli"), "", 0o755);
    assertEquals(await getResponses(variant, sandbox), [{ args: "" }, {
      args: "observability --forward-only",
    }]);
  });
}

Deno.test("with no binaries, the repository's manifest names the command that builds them", async () => {
  using sandbox = new Sandbox();
  sandbox.writeFile(join(sandbox.bin, "agent-sec-cli"), "", 0o755);
  const [awaited, forwarded] = await getResponses("source", sandbox);
  assertStringIncludes(awaited.systemMessage, `bash '${sandbox.project}/scripts/deploy.sh'`);
  assertEquals(forwarded, {});
});
