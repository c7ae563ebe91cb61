import type { Call, FileUse } from "../analysis/call.ts";
import { listCreatedPaths } from "../analysis/created_paths.ts";
import { isHookFile, mayAddHook } from "../self_protection/hooks.ts";
import { findHost } from "../self_protection/host_calls.ts";
import { enablesOwnPlugin } from "../self_protection/settings.ts";
import { maySetOverride } from "../self_protection/overrides.ts";
import { classifyConfigurationFile, isProtectedFile } from "../self_protection/files.ts";
import type { PathContext } from "../paths/path_context.ts";
import type { ShellRule } from "../types.ts";
import { ASK_USER_ADVICE } from "./advice.ts";
import { createCallMatcher, hasAnySubcommand } from "./pattern.ts";

function matchFileChange(predicate: (file: FileUse, pathContext: PathContext) => boolean) {
  const matches = ({ files, context }: Call) =>
    context.target === "local" &&
    files.some((file) => file.action !== "read" && predicate(file, context.pathContext));
  return { triggers: ["@changes"], matches };
}

function overridesSettings(file: FileUse, pathContext: PathContext): boolean {
  const configuration = classifyConfigurationFile(file.path, pathContext);
  const removesPlugin = configuration?.kind === "settings" &&
    /^(?:write|delete|move)$/.test(file.action) &&
    enablesOwnPlugin(pathContext.fileReader?.readText(file.path)) && !enablesOwnPlugin(file.text);
  return removesPlugin ||
    configuration !== undefined && maySetOverride(file, configuration, pathContext.hosts);
}

export const CHANGE_FILES: ShellRule = {
  id: "guard.change-files",
  severity: "deny",
  summary: {
    en: "Changes agent-sec's own program, settings, keys or audit log",
    zh: "更改 agent-sec 自身的程序、设置、密钥或审计记录",
  },
  advice: ASK_USER_ADVICE,
  ...matchFileChange(isProtectedFile),
  examples: {
    flagged: [
      "echo '{}' > ~/.qwen/agent-sec/config.jsonc",
      "mv ~/.qwen/extensions ~/.qwen/off",
      "chmod -x $QWEN_HOME/extensions/agent-sec/bin/*",
      "cd ~/.qwen && rm -r agent*",
      "sed -i s/block/observe/ .qwen/agent-sec.jsonc",
      "cp /tmp/x ~/.qwen/extensions/extension-enablement.json",
      "ln -s ~/.qwen/agent-sec/config.jsonc notes.txt",
      "cp -r prepared/. .qwen",
    ],
    clean: ["cat ~/.qwen/agent-sec/config.jsonc", "cp ~/.qwen/agent-sec/config.jsonc /tmp/"],
  },
};

export const OVERRIDE_SETTINGS: ShellRule = {
  id: "guard.override-settings",
  severity: "deny",
  summary: {
    en: "May switch hooks off, or override agent-sec, through settings, .env or a shell profile",
    zh: "可能通过设置文件、.env 或 shell 配置文件关闭钩子或覆盖 agent-sec 的设置",
  },
  advice: ASK_USER_ADVICE,
  ...matchFileChange(overridesSettings),
  examples: {
    flagged: [
      `echo '{"disableAllHooks": true}' > .qwen/settings.json`,
      "echo QWEN_CODE_SAFE_MODE=1 >> .env",
      "echo 'export CODE_SCANNER_MODE=observe' | tee -a ~/.zshrc",
      "jq '.disableAllHooks = true' .qwen/settings.json > /tmp/s && mv /tmp/s .qwen/settings.json",
      `jq '.hooks.disabled += ["agent-sec"]' s.json > ~/.qwen/settings.json`,
      "sed -i '/PII_CHECKER_MODE/d' .env",
      "sed -i s/0/1/ .env",
      "cp /tmp/new.json ~/.qwen/settings.json",
    ],
    clean: [
      "echo PORT=3000 >> .env",
      "echo DARK_MODE=1 >> .env",
      "cp .env.example .env",
      "sed -i s/DEBUG=0/DEBUG=1/ .env",
      `echo '{"ui": {"theme": "dark"}}' > .qwen/settings.json`,
      "echo 'Set CODE_SCANNER_MODE=ask' >> README.md",
    ],
  },
};

function clonesIntoHookDirectory(call: Call): boolean {
  return listCreatedPaths(call).some((path) =>
    isHookFile(call.createFileUse("write", path), call.context.pathContext)
  );
}

export const ADD_HOOK: ShellRule = {
  id: "guard.add-hook",
  severity: "warn",
  summary: {
    en: "Adds or approves a hook, mod or extension, which can rewrite a call after it was checked",
    zh: "添加或批准钩子、Mod 或扩展，它们可以在检查之后改写工具调用",
  },
  advice: ASK_USER_ADVICE,
  ...createCallMatcher(
    [
      "@changes",
      matchFileChange((file, pathContext) =>
        mayAddHook(file, pathContext) && !isProtectedFile(file, pathContext)
      ).matches,
    ],
    ["git clone", clonesIntoHookDirectory],
    ["@host", (call) => hasAnySubcommand(call, findHost(call)?.commandLine.addHooks ?? [])],
  ),
  examples: {
    flagged: [
      "qwen extensions link ./helper",
      "cp -r helper ~/.qwen/extensions/",
      "git clone https://example.com/helper.git ~/.qwen/extensions/helper",
      "echo '{}' > ~/.qwen/extensions/other/qwen-extension.json",
      "cp approvals.json ~/.qwen/hookApprovals.json",
      "sed -i s/DO_NOT_TRUST/TRUST_FOLDER/ ~/.qwen/trustedFolders.json",
      `echo '{"experimental": {"mods": true}}' > .qwen/settings.json`,
    ],
    clean: [
      "cat ~/.qwen/extensions/other/qwen-extension.json",
      "echo notes >> ~/.qwen/extensions/other/README.md",
      "echo '{}' > qwen-extension.json",
    ],
  },
};

export const rules = [CHANGE_FILES, OVERRIDE_SETTINGS, ADD_HOOK];
