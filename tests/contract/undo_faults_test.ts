import { assert, assertEquals, assertMatch } from "@std/assert";
import { readdirSync } from "node:fs";
import { getCliPath, getHookPath } from "../../scripts/build/layout.ts";
import { ignoreNotFound } from "../../lib/platform/files.ts";
import { ExtensionFixture, HOST_ENVIRONMENT } from "../support/contract.ts";
import { createCommandEvent } from "../support/payloads.ts";

const ENVIRONMENT = { ...HOST_ENVIRONMENT, CODE_SCANNER_MODE: "ask" };
const FILE_COUNT = 2000;

function canMount() {
  try {
    const args = ["-rm", "mount", "-t", "tmpfs", "tmpfs", "/tmp"];
    return new Deno.Command("unshare", { args }).outputSync().success;
  } catch {
    return false;
  }
}

Deno.test("a hook killed during a copy leaves no checkpoint, and the next one is complete", async () => {
  using fixture = new ExtensionFixture();
  for (let index = 0; index < FILE_COUNT; index++) {
    fixture.writeFile(`notes/${index}.md`, `${index} `.repeat(500));
  }
  const expected = fixture.readFiles(fixture.project);
  const event = createCommandEvent("rm -r notes");
  const child = new Deno.Command(getHookPath(fixture.extension), {
    cwd: fixture.project,
    clearEnv: true,
    env: { ...fixture.env, ...ENVIRONMENT },
    stdin: "piped",
    stdout: "null",
  }).spawn();
  await new Blob([fixture.serializeEvent(event)]).stream().pipeTo(child.stdin);
  let hasExited = false;
  child.status.then(() => hasExited = true);
  const countObjects = () =>
    ignoreNotFound(() => readdirSync(`${fixture.stateDirectory}/checkpoints/objects`).length) ?? 0;
  while (countObjects() === 0 && !hasExited) await new Promise((resolve) => setTimeout(resolve));
  child.kill("SIGKILL");
  assertEquals((await child.status).signal, "SIGKILL");
  assert(countObjects() < FILE_COUNT);
  const { stdout, stderr } = await fixture.runCli(["undo", "--list"]);
  assertEquals([stdout, stderr], ["No checkpoints\n", ""]);

  await fixture.runHook([], event, { env: ENVIRONMENT });
  Deno.removeSync(`${fixture.project}/notes`, { recursive: true });
  assertEquals((await fixture.runCli(["undo"])).code, 0);
  assertEquals(fixture.readFiles(fixture.project), expected);
});

Deno.test("on a full disk the call asks, and earlier checkpoints still restore", {
  ignore: !canMount(),
}, async () => {
  using fixture = new ExtensionFixture();
  fixture.writeFile("notes.txt", "my notes\n");
  fixture.writeFile("data.csv", "1,2\n".repeat(100_000));
  for (const name of ["notes.txt", "data.csv"]) {
    fixture.writeFile(
      `${fixture.root}/${name}.json`,
      fixture.serializeEvent(createCommandEvent(`rm ${name}`)),
    );
  }
  // The second event fills the disk in mid-copy. The third one and undo find no free block at all.
  const script = `
    mkdir -p "$STATE" && mount -t tmpfs -o size=256k,mode=700 tmpfs "$STATE" || exit
    "$HOOK" < "$ROOT/notes.txt.json"
    "$HOOK" < "$ROOT/data.csv.json"
    head -c 300000 /dev/zero > "$STATE/filler"
    "$HOOK" < "$ROOT/data.csv.json"
    ls "$STATE/checkpoints/objects" | wc -l
    rm notes.txt && "$CLI" undo`;
  const { stdout } = await fixture.runProgram("unshare", ["-rm", "sh", "-c", script], "", {
    env: {
      ...ENVIRONMENT,
      STATE: fixture.stateDirectory,
      ROOT: fixture.root,
      HOOK: getHookPath(fixture.extension),
      CLI: getCliPath(fixture.extension),
    },
  });
  const [saved, interrupted, refused, objectCount, restored] = stdout.split("\n");
  assertEquals([saved, objectCount.trim()], ["{}", "1"]);
  for (const response of [interrupted, refused]) {
    assertMatch(response, /"ask".*cannot be undone \(checkpoint.failed\).*No space left/);
  }
  assertMatch(restored, /^Restored 1 file/);
  assertEquals(Deno.readTextFileSync(`${fixture.project}/notes.txt`), "my notes\n");
});
