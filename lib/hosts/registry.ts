import type { Environment } from "../core/environment.ts";
import type { HostProtection } from "../core/host_protection.ts";
import { getHomeDirectory as getClaudeHome } from "./claude/paths.ts";
import { getHomeDirectory as getCodexHome } from "./codex/paths.ts";
import { getHomeDirectory as getGeminiHome } from "./gemini/paths.ts";
import { getProtection as getClaudeProtection } from "./claude/protection.ts";
import { getProtection as getCodexProtection } from "./codex/protection.ts";
import { getProtection as getGeminiProtection } from "./gemini/protection.ts";
import type { Invocation } from "../core/request.ts";
import type { MemoHostConfig } from "../memo/hook_config.ts";
import type { HostAdapter } from "./adapter.ts";
import { claudeAdapter } from "./claude/adapter.ts";
import { CLAUDE_MEMO_CONFIG } from "./claude/memo_config.ts";
import { codexAdapter } from "./codex/adapter.ts";
import { CODEX_MEMO_CONFIG } from "./codex/memo_config.ts";
import { geminiAdapter } from "./gemini/adapter.ts";
import { GEMINI_MEMO_CONFIG } from "./gemini/memo_config.ts";
import type { Payload } from "./payload.ts";
import type { PluginAdapter } from "./plugin_adapter.ts";
import { createProjectFiles } from "./project_files.ts";
import { isQwenPayload, qwenAdapter } from "./qwen/adapter.ts";
import { QWEN_MEMO_CONFIG } from "./qwen/memo_config.ts";
import { getQwenProtection } from "./qwen/protection.ts";

/** The host of a command that names none. */
export const defaultAdapter: HostAdapter = qwenAdapter;

/** The hosts that `agent-sec install` supports. */
export const PLUGIN_ADAPTERS: readonly PluginAdapter[] = [
  claudeAdapter,
  geminiAdapter,
  codexAdapter,
];

export const ADAPTERS: readonly HostAdapter[] = [qwenAdapter, ...PLUGIN_ADAPTERS];

/** Returns the self-protection data of all hosts, since an agent on one can start another. */
export function listHostProtections(
  paths: { home: string; qwenHome: string },
  environment: Environment,
): HostProtection[] {
  return [
    getQwenProtection(paths),
    getClaudeProtection(getClaudeHome(paths.home, environment)),
    getGeminiProtection(getGeminiHome(paths.home, environment)),
    getCodexProtection(getCodexHome(paths.home, environment)),
  ];
}

/** What the hosts load from a repository. It does not depend on their home directories. */
export const PROJECT_FILES = createProjectFiles(
  listHostProtections({ home: "", qwenHome: "" }, {}),
);

/** The hosts on which the Memo hooks can be registered, the default one first. */
export const MEMO_HOSTS: readonly MemoHostConfig[] = [
  QWEN_MEMO_CONFIG,
  CLAUDE_MEMO_CONFIG,
  GEMINI_MEMO_CONFIG,
  CODEX_MEMO_CONFIG,
];

/**
 * Returns the adapter that `--host ID` names at the start of `args`. Variables cannot identify a
 * host: each sets some of the others', and one can start another.
 */
export function selectAdapter({ args }: Invocation, payload: Payload): HostAdapter {
  if (args[0] === "--host") return ADAPTERS.find(({ id }) => id === args[1]) ?? defaultAdapter;
  // Users register the Memo hook themselves, with the same command line on these two hosts.
  return args[0] === "memo" && !isQwenPayload(payload) ? claudeAdapter : defaultAdapter;
}
