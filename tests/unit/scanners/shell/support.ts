import { assertEquals } from "@std/assert";
import { getQwenProtection } from "../../../../lib/hosts/qwen/protection.ts";
import { scanShell } from "../../../../lib/scanners/shell/scan.ts";

export const DEFAULT_CONTEXT = {
  hosts: [getQwenProtection({ qwenHome: ".qwen" })],
  stateDirectory: ".qwen/agent-sec",
};

/** Scans `command` in the default context, with the fields of `overrides` replaced. */
export function scanCommand(command, overrides = {}) {
  return scanShell(command, { ...DEFAULT_CONTEXT, ...overrides });
}

export function listMatchedRules(command, overrides = {}) {
  return scanCommand(command, overrides).findings.map((finding) => finding.rule);
}

/** Asserts that `rule` matches each of `commands`, and lists all that it does not match. */
export function assertFlagged(rule, commands, overrides = {}) {
  const missed = [];
  for (const command of commands) {
    const rules = listMatchedRules(command, overrides);
    if (!rules.includes(rule)) missed.push(command.slice(0, 200));
  }
  assertEquals(missed, []);
}

/** Asserts that each of `commands` has a complete scan with no finding. */
export function assertClean(commands, overrides = {}) {
  const mismatches = [];
  for (const command of commands) {
    const { status, findings } = scanCommand(command, overrides);
    if (status !== "complete") mismatches.push(`incomplete: ${command.slice(0, 200)}`);
    for (const { rule } of findings) mismatches.push(`${rule}: ${command.slice(0, 200)}`);
  }
  assertEquals(mismatches, []);
}
