import { assertEquals } from "@std/assert";
import { readHostSettings } from "../../../../lib/hosts/qwen/host_settings.ts";
import { generateToken } from "../../../support/credentials.ts";
import { Sandbox } from "../../../support/sandbox.ts";

function workspaceScope(text: string) {
  using sandbox = new Sandbox();
  sandbox.writeFile(".qwen/settings.json", text);
  const { settings, problem } = readHostSettings(sandbox, sandbox.env).find(({ scope }) =>
    scope === "workspace"
  );
  return settings ?? problem;
}

Deno.test("readHostSettings() gives the four scopes, the weakest first", () => {
  using sandbox = new Sandbox();
  const scopes = readHostSettings(sandbox, sandbox.env);
  assertEquals(scopes.map(({ scope }) => scope), [
    "system-defaults",
    "user",
    "workspace",
    "system",
  ]);
  assertEquals(scopes[1], { scope: "user", path: `${sandbox.qwenHome}/settings.json` });
});

Deno.test("readHostSettings() reads a file as people save it", () => {
  assertEquals(workspaceScope('\uFEFF// Mine\r\n{"a": [1,],}\r\n'), { a: [1] });
  assertEquals(workspaceScope(""), {});
});

Deno.test("readHostSettings() names a problem without quoting the file", () => {
  assertEquals(workspaceScope(`{"key": ${generateToken()}}`), "it is not valid JSON");
});
