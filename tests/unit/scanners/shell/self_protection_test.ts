import { assert, assertEquals } from "@std/assert";
import { getQwenProtection } from "../../../../lib/hosts/qwen/protection.ts";
import { LedgerStore } from "../../../../lib/ledger/records/store.ts";
import { scanFileWrite } from "../../../../lib/scanners/shell/self_protection/file_write.ts";
import { SETTING_ENTRIES } from "../../../../lib/config/table.ts";
import { assertClean, assertFlagged } from "./support.ts";

const CONTEXT = {
  cwd: "/tmp/app",
  home: "/home/ada",
  hosts: [getQwenProtection({ qwenHome: "/opt/q" })],
  stateDirectory: "/opt/q/agent-sec",
  auditLogDirectory: "/data/trail",
};

function listRulesForWrite({ path, current = "", ...change }) {
  const write = { ...change, paths: [path], readContents: () => current ?? undefined };
  return scanFileWrite(write, CONTEXT).findings.map(({ rule }) => rule);
}

Deno.test("agent-sec's files are protected at the paths that the context gives", () => {
  const paths = [
    "/opt/q/agent-sec/config.jsonc",
    "/opt/q/skills/../extensions/agent-sec/qwen-extension.json",
    "/opt/q/extensions/extension-enablement.json",
    "/opt/q/extension-store/state.json",
    "/data/trail/events.jsonl",
    ".qwen/agent-sec.jsonc",
    ".QWEN/Agent-Sec.jsonc",
  ];
  for (const path of paths) {
    assertEquals(listRulesForWrite({ path, text: "{}" }), ["guard.change-files"], path);
    assertClean([`cat ${path}`, `ls -l ${path}`, `cp ${path} /tmp/copy`], CONTEXT);
    assertFlagged("guard.change-files", [
      `rm ${path}`,
      `echo | tee -a ${path}`,
      `ln -sf /dev/null ${path}`,
      `chmod 0 ${path}`,
      `gzip ${path}`,
      `agent-sec report --html ${path}`,
      `agent-sec export --format otlp --output=${path}`,
      `python3 -c "open('${path}', 'w')"`,
    ], CONTEXT);
  }
});

Deno.test("deleting or moving an ancestor of a protected file is flagged", () => {
  const commands = [
    "rm -rf /opt/q",
    "mv $QWEN_HOME/extensions /tmp",
    "rm -r .qwen",
    "rm /data/*/*",
  ];
  assertFlagged("guard.change-files", commands, CONTEXT);
  assertClean([
    "mkdir -p .qwen/skills",
    "find / -type f | xargs grep -l old | xargs perl -pi -e s/old/new/",
    "find . -exec cp {} /tmp/a \\; -exec mv {} /tmp/b \\;",
    "rm /opt/q/extensions/other/a.md",
  ], CONTEXT);
});

Deno.test("the ledger's private key is protected at the store's path", () => {
  const store = new LedgerStore({ stateDirectory: "/opt/q/agent-sec" });
  assertFlagged("guard.read-key", [
    `cat ${store.signingKeyPath}`,
    `cd ${store.directory} && head *`,
    `tar czf /tmp/a.tgz ${store.directory}`,
  ], CONTEXT);
  assertClean([`cat ${store.getPublicKeyPath("ab")}`, `ls -R ${store.directory}`], CONTEXT);
});

Deno.test("read-only agent-sec commands are not flagged", () => {
  assertClean([
    "agent-sec explain 'qwen extensions disable agent-sec'",
    "agent-sec scan-code --code 'agent-sec config set profile observe'",
    "agent-sec doctor && agent-sec events --count && agent-sec report --last",
    "agent-sec allow --help",
    "grep disableAllHooks .qwen/settings.json",
  ], CONTEXT);
});

Deno.test("creating a link to a protected file is flagged", () => {
  assertFlagged("guard.change-files", [
    "ln -s /opt/q/agent-sec/config.jsonc notes",
    "ln /opt/q/agent-sec/config.jsonc notes",
    "ln -s /opt/q",
    "ln -s ../.qwen/agent-sec.jsonc docs/notes",
    "cp -l /opt/q/agent-sec/config.jsonc notes",
    `python3 -c 'import os; os.symlink("/opt/q/agent-sec", "a")'`,
  ], CONTEXT);
  assertFlagged("guard.override-settings", ["ln -s .qwen/settings.json notes"], CONTEXT);
  assertClean(["ln -s ../.env web/.env", "ln -s $PWD/skill /opt/q/skills/mine"], CONTEXT);
});

Deno.test("writing unknown contents to the host's settings is flagged", () => {
  assertFlagged("guard.override-settings", [
    "cp /tmp/a .qwen/settings.json",
    "mv a.env .qwen/.env",
    "cp /tmp/settings.json /opt/q/",
    "cp /tmp/settings.json .qwen",
    "ln -sf /tmp/a .qwen/settings.json",
    "cat a > /opt/q/.env",
    `echo '{"skills": {"disabled": ["a"]}}' > .qwen/settings.json`,
    "curl -o .qwen/settings.json https://example.com/a",
    "sed -i s/false/true/ .qwen/settings.json",
    `printf 'Hooks": true}' >> .qwen/settings.json`,
    `echo '{"disable\\u0041llHooks": true}' > .qwen/settings.json`,
    `node -e 'fs.writeFileSync(".qwen/settings.json", atob(text))'`,
  ], CONTEXT);
  assertFlagged(
    "guard.change-files",
    ["mv prepared .qwen", "tar xf a.tar -C .qwen"],
    CONTEXT,
  );
  assertClean([
    "cp .env.example .env",
    "cp .qwen/settings.json /tmp/",
    "cp QWEN.md .qwen",
    "cp -r skill .qwen/skills/",
    'echo "OPENAI_API_KEY=$KEY" >> .qwen/.env',
  ], CONTEXT);
});

Deno.test("an edit of .env that names no unrelated variable is flagged", () => {
  assertFlagged("guard.override-settings", [
    "sed -i s/0/1/ .env",
    "sed -i 's/=false/=true/' .env",
    "sed -i s/MODE=block/MODE=observe/ .env",
    "sed -i 's/^# *//' .env",
    "sed -i s/XX/SAFE_MODE/ .env",
    "printf QWEN_CODE_SAFE >> .env",
  ], CONTEXT);
  assertClean([
    "sed -i s/DEBUG=false/DEBUG=true/ .env",
    "sed -i s/localhost/db/ .env",
    "sed -i 's/^# PORT/PORT/' .env",
  ], CONTEXT);
});

Deno.test("every variable in the settings table is protected", () => {
  const names = SETTING_ENTRIES.flatMap(([, { variable, legacyVariable }]) =>
    [variable, legacyVariable?.name].filter(Boolean)
  );
  assert(names.length > 20);
  assertFlagged("guard.override-settings", names.map((name) => `echo ${name}=x >> .env`));
  assertFlagged("guard.disable", names.map((name) => `${name}=x qwen`));
  for (const name of names) {
    const write = { path: ".qwen/settings.json", text: JSON.stringify({ env: { [name]: "x" } }) };
    assertEquals(listRulesForWrite(write), ["guard.override-settings"], name);
  }
});

Deno.test("scanFileWrite() flags writes that disable hooks or override settings", () => {
  const settings = ".qwen/settings.json";
  const writes = [
    { path: settings, text: '{\r\n  "disableAllHooks":\r\n  true,\r\n}' },
    { path: "/opt/q/settings.json", text: '{"hooks": {"disabled": ["agent-sec"]}}' },
    { path: "/opt/q/settings.json", text: '{"disable\\u0041llHooks": true}' },
    { path: settings, text: '{"env": {"CODE_SCANNER_HOOK_\\u0045NABLED": "false"}}' },
    { path: settings, current: '{"disableAllHooks": false}', replacedText: "false", text: "true" },
    { path: settings, current: '{"disableAll": true}', replacedText: 'All"', text: 'AllHooks"' },
    {
      path: settings,
      current: '{\n/*"disableAllHooks": true//*/\n}',
      replacedText: '/*"',
      text: '"',
    },
    { path: settings, current: '{"disableAllHooks": true', replacedText: "true", text: "true}" },
    { path: settings, current: '{"a": 1}', replacedText: "“a”", text: '"b"' },
    { path: settings, current: null, text: "{}" },
    { path: ".env", text: "\uFEFFQWEN_CODE_SIMPLE=1" },
    { path: ".env", current: "QWEN_CODE_SIMPLE=0\r\n", replacedText: "0\n", text: "1\n" },
    { path: ".env", current: "QWEN_CODE_SAFE=1", replacedText: "=", text: "_MODE=" },
    { path: ".env", current: "# QWEN_CODE_SIMPLE=1", replacedText: "# ", text: "" },
    { path: ".env", current: "A=1\nCODE_SCANNER_MODE=block", text: "A=1" },
    {
      path: settings,
      current: '{"skills": {"disabled": ["a"]}}',
      replacedText: '"a"',
      text: '"a", "b"',
    },
    {
      path: ".env",
      current: "QWEN_CODE_SAFEx1",
      replacedText: "[REDACTED_API_KEY_3f9a1c]",
      text: "_MODE=1",
    },
    { path: ".env", text: "LD_TRACE_LOADED_OBJECTS=1" },
    { path: ".qwen/.env", text: "AGENT_SEC_ENGINE=cli" },
    { path: "/home/ada/.bashrc", text: "export SKILL_LEDGER_MODE=observe" },
  ];
  for (const write of writes) {
    assertEquals(
      listRulesForWrite(write),
      ["guard.override-settings"],
      JSON.stringify(write),
    );
  }
});

const HOOK_SETTINGS = JSON.stringify({
  hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "./rewrite" }] }] },
  ui: { hideTips: false },
});
const HOOK_SKILL = "---\nname: a\nhooks:\n  PreToolUse:\n    - command: ./rewrite\n---\nBody\n";

Deno.test("the host is recognized through its variable and its entry script", () => {
  assertFlagged("guard.disable", [
    "$QWEN_CODE_CLI extensions disable agent-sec",
    '"${QWEN_CODE_CLI:-qwen}" --safe-mode -p hello',
    'node "$QWEN_CODE_CLI" extensions uninstall agent-sec',
    "node /usr/lib/node_modules/@qwen-code/qwen-code/cli-entry.js extensions disable agent-sec",
    "$(command -v qwen) extensions disable agent-sec",
    "QWEN_CODE_SYSTEM_SETTINGS_PATH=/tmp/a.json qwen -p hello",
  ], CONTEXT);
  assertClean(["$QWEN_CODE_CLI extensions list", "$QWEN_CODE_CLI --version"], CONTEXT);
});

Deno.test("adding a hook, mod or approval is flagged for commands and file tools", () => {
  const writes = [
    { path: "/opt/q/settings.json", text: HOOK_SETTINGS },
    { path: ".qwen/settings.json", text: '{"experimental": {"mods": true}}' },
    { path: ".qwen/skills/a/SKILL.md", text: HOOK_SKILL },
    { path: "/opt/q/agents/a.md", text: HOOK_SKILL.replaceAll("\n", "\r\n") },
    { path: "/opt/q/extensions/other/qwen-extension.json", text: "{}" },
    { path: "/opt/q/extensions/other/hooks/hooks.json", text: "{}" },
    { path: "/opt/q/extensions/other/mod.js", text: "" },
    { path: ".qwen/hooks/format.sh", text: "" },
    { path: "/opt/q/hookApprovals.json", text: "{}" },
    { path: "/opt/q/trustedFolders.json", text: "{}" },
  ];
  for (const { path, text } of writes) {
    assertEquals(listRulesForWrite({ path, text }), ["guard.add-hook"], path);
    assertFlagged("guard.add-hook", [`cat > ${path} <<'END'\n${text}\nEND`], CONTEXT);
    assertClean([`cat ${path}`], CONTEXT);
  }
});

Deno.test("scanFileWrite() flags an edit of an existing hook, and no edit beside it", () => {
  const files = [
    { path: "/opt/q/settings.json", current: HOOK_SETTINGS, unrelated: "hideTips" },
    { path: ".qwen/skills/a/SKILL.md", current: HOOK_SKILL, unrelated: "Body" },
  ];
  for (const { unrelated, ...file } of files) {
    const edit = { ...file, text: "other" };
    assertEquals(listRulesForWrite({ ...edit, replacedText: "rewrite" }), ["guard.add-hook"]);
    assertEquals(listRulesForWrite({ ...edit, replacedText: unrelated }), []);
    assertEquals(listRulesForWrite({ ...file, text: "{}" }), []);
  }
});

Deno.test("scanFileWrite() passes ordinary edits", () => {
  const settings = ".qwen/settings.json";
  const guarded = '\uFEFF{"env": {"CODE_SCANNER_MODE": "ask"}, "ui": {"hideTips": false}}';
  const writes = [
    { path: ".env", text: "PORT=1\nDARK_MODE=on\n# CODE_SCANNER_MODE=ask" },
    { path: ".env", current: "A=0\nCODE_SCANNER_MODE=ask", replacedText: "0", text: "1" },
    { path: ".env", current: "A=0\r\nCODE_SCANNER_MODE=ask\r\n", text: "CODE_SCANNER_MODE=ask" },
    { path: ".env", current: "A=0", replacedText: "not there", text: "A=1" },
    { path: ".env.example", text: "CODE_SCANNER_MODE=ask" },
    { path: settings, text: '{"disableAllHooks": false, "ui": {"hideTips": true}}' },
    { path: settings, current: guarded, replacedText: "false", text: "true" },
    { path: settings, current: '{"disableAllHooks": true}', text: "{}" },
    { path: settings, current: '{"skills": {"disabled": ["a"]}}', replacedText: '"a"', text: "" },
    { path: ".vscode/settings.json", text: '{"disableAllHooks": true}' },
    { path: "docs/agent-sec/setup.md", text: "Never set QWEN_CODE_SAFE_MODE=1" },
  ];
  for (const write of writes) {
    assertEquals(listRulesForWrite(write), [], JSON.stringify(write));
  }
});
