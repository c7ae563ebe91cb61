import { assertEquals, assertThrows } from "@std/assert";
import { parsePathScope } from "../../../lib/cli/allow/path_scope.ts";
import { formatAllowCommand } from "../../../lib/policy/allow_command.ts";
import { updateExceptions } from "../../../lib/policy/exception_store.ts";
import { loadExceptions } from "../../../lib/policy/exceptions.ts";
import { Sandbox } from "../../support/sandbox.ts";

const FILES = ["a.pem", "keys/.b.pem", "keys/old/c.pem", "keys2/d.txt", "[id].tsx", "i.tsx"];

Deno.test("a path exception matches a file, a directory or a glob", async () => {
  using sandbox = new Sandbox();
  const paths = {
    stateDirectory: sandbox.stateDirectory,
    project: sandbox.project,
    home: sandbox.home,
  };
  for (const file of FILES) sandbox.writeFile(file, "");
  Deno.symlinkSync(
    sandbox.writeFile(`${sandbox.home}/real.pem`, ""),
    `${sandbox.project}/keys/link.pem`,
  );
  const cases = {
    "a.pem": ["a.pem"],
    "*.pem": ["a.pem", "keys/.b.pem", "keys/old/c.pem"],
    "./*.pem": ["a.pem"],
    "keys": ["keys/.b.pem", "keys/old/c.pem"],
    "keys/*.{pem,key}": ["keys/.b.pem"],
    "keys*/": ["keys/.b.pem", "keys/old/c.pem", "keys2/d.txt"],
    "~/my project/keys/**": ["keys/.b.pem", "keys/old/c.pem"],
    "[id].tsx": ["[id].tsx"],
  };
  for (const [argument, expected] of Object.entries(cases)) {
    const scope = parsePathScope(argument, paths);
    const exception = { id: "e", rule: "r", scope: "path", shown: "", reason: "", ...scope };
    await updateExceptions(paths, () => [exception]);
    const { find } = loadExceptions(paths);
    const toPath = (file) => `${sandbox.project}/${file}`;
    const matched = [...FILES, "keys/link.pem"].filter((file) => find("r", { path: toPath(file) }));
    assertEquals(matched, expected, argument);
    assertEquals(find("r", { path: expected.map(toPath) }), "e");
    assertEquals(find("r", { path: FILES.map(toPath) }), undefined);
    assertEquals(find("other", { path: expected.map(toPath) }), undefined);
  }
  assertThrows(() => parsePathScope("/**", paths), Error, "root");
});

Deno.test("formatAllowCommand() prints no text that redaction would change", async () => {
  const format = async (target) =>
    (await formatAllowCommand(
      { rule: "r", projectDirectory: "/my app", ...target },
      (text) => Promise.resolve(text.replace("hunter2", "[REDACTED]")),
    )).replace(/^.* allow r (.*) --reason reviewed$/, "$1");
  assertEquals(await format({ path: "/my app/.env", isValue: true }), "--path '/my app/.env'");
  assertEquals(await format({ command: "git push -f" }), "--command 'git push -f'");
  assertEquals(await format({ command: "login hunter2", isValue: true }), "--value -");
  assertEquals(await format({ command: "login hunter2" }), "--project '/my app'");
});
