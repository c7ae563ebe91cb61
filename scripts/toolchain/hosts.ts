import { arch, platform } from "node:os";
import { join } from "pathe";
import { installFromNpm } from "./install.ts";

// The releases of the other hosts that the end-to-end tests run. Each function installs one and
// returns the path of its executable.

export const CLAUDE_CODE_VERSION = "2.1.361";
export const GEMINI_CLI_VERSION = "0.72.0";
export const CODEX_VERSION = "0.182.0";

export async function installClaudeCode(): Promise<string> {
  const name = "@anthropic-ai/claude-code";
  const modules = await installFromNpm(`claude-code-${CLAUDE_CODE_VERSION}`, [
    `${name}@${CLAUDE_CODE_VERSION}`,
  ]);
  // `.bin/claude` is linked to this file by an install script, and those are not run.
  return join(modules, `${name}-${platform()}-${arch()}`, "claude");
}

export async function installGeminiCli(): Promise<string> {
  const modules = await installFromNpm(`gemini-cli-${GEMINI_CLI_VERSION}`, [
    `@google/gemini-cli@${GEMINI_CLI_VERSION}`,
  ]);
  return join(modules, ".bin/gemini");
}

export async function installCodex(): Promise<string> {
  const modules = await installFromNpm(`codex-${CODEX_VERSION}`, [
    `@openai/codex@${CODEX_VERSION}`,
  ]);
  return join(modules, ".bin/codex");
}
