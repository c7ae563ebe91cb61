import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { pathExists } from "../../../lib/platform/files.ts";
import { decodeRequest } from "../../../lib/server/protocol.ts";
import { runServer } from "../../../lib/server/server.ts";
import { Sandbox } from "../../support/sandbox.ts";

const NEVER_MS = 600_000;

/** Runs a server without clients, calls `changeFiles`, and returns whether its directory remains. */
async function runUntilExit(changeFiles, idleTimeoutMs = NEVER_MS) {
  using sandbox = new Sandbox();
  const directory = `${sandbox.project}/server/one`;
  sandbox.writeFile(`${directory}/queue`, "");
  const executable = sandbox.writeFile("bin/hook", "first");
  const silentQueue = { read: () => new Promise(() => {}) };
  const exit = runServer(directory, silentQueue, executable, idleTimeoutMs);
  changeFiles(sandbox, directory, executable);
  await exit;
  return pathExists(directory);
}

Deno.test("runServer() exits and removes its directory after the idle timeout", async () => {
  assertEquals(await runUntilExit(() => {}, 20), false);
});

Deno.test("runServer() exits when its executable is removed, replaced or overwritten", async () => {
  const changes = [
    (_sandbox, _directory, executable) => Deno.removeSync(executable),
    (sandbox, _directory, executable) =>
      Deno.renameSync(sandbox.writeFile("new", "other"), executable),
    (sandbox, _directory, executable) => sandbox.writeFile(executable, "second"),
  ];
  for (const changeFiles of changes) assertEquals(await runUntilExit(changeFiles), false);
});

Deno.test("runServer() exits when its directory is replaced, and keeps the new one", async () => {
  const replaceDirectory = (sandbox, directory) => {
    Deno.renameSync(directory, `${sandbox.project}/old`);
    sandbox.writeFile(`${directory}/queue`, "");
  };
  assertEquals(await runUntilExit(replaceDirectory), true);
});

Deno.test("decodeRequest() decodes a whole request, and none of its prefixes", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "1", "=", "\n", " ", "密", "\ufeff") });
  const variables = fc.dictionary(fc.constantFrom("HOME", "PATH"), text, { noNullPrototype: true });
  fc.assert(
    fc.property(text, fc.array(text), variables, text, (directory, args, environment, body) => {
      const entries = Object.entries(environment).map((entry) => entry.join("="));
      const header = [directory, args.length, ...args, ...entries];
      const bytes = new TextEncoder().encode(`${[header.length, ...header, body].join("\0")}\0`);
      const payload = new TextEncoder().encode(body);
      assertEquals(decodeRequest(bytes), {
        workingDirectory: directory,
        args,
        environment,
        payload,
      });
      for (let length = 0; length < bytes.length; length++) {
        assertEquals(decodeRequest(bytes.subarray(0, length)), undefined);
      }
    }),
    { seed: 14, numRuns: 50 },
  );
});
