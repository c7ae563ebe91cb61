import { createBuiltinEngine } from "./builtin.ts";
import { analyzeSource } from "../scanners/shell/analysis/analyze.ts";
import { listFileUses } from "../scanners/shell/analysis/file_uses.ts";
import { SHELL_RULES } from "../scanners/shell/rules/index.ts";
import { scanShell } from "../scanners/shell/scan.ts";
import type { Settings } from "../config/table.ts";

const QUOTED_STRING = /'[^']*'|"[^"]*"/g;
/** A wildcard, or the masked form that messages and the audit log show. */
const NON_LITERAL_VALUE = /^\*|\*$|\*{3}|\[REDACTED/;

/** Returns why an exception to `rule` for `command` is not expected to match, if so. */
export async function findCommandMismatch(
  rule: string,
  command: string,
  settings: Settings,
): Promise<string | undefined> {
  // Some rules depend on the working directory, and the agent's may differ from this one.
  const contexts = await Promise.all(
    [settings.paths.project, settings.paths.home, undefined].map((cwd) =>
      createBuiltinEngine(settings).getShellContext(cwd)
    ),
  );
  if (command.replace(QUOTED_STRING, "").includes("*")) {
    const { calls } = analyzeSource(command, "shell", contexts[0]);
    if (!calls.flatMap(listFileUses).some(({ path }) => path.includes("*"))) {
      return '--command matches the exact text, so "*" is not a wildcard; --project covers every command in a directory';
    }
  }
  const scannerRules = [...SHELL_RULES, ...contexts[0].customRules ?? []];
  if (!scannerRules.some(({ id }) => id === rule)) return undefined;
  // For an MCP call, the subject is its SQL or else the tool's name.
  if (/^mcp_\S+$/.test(command)) return undefined;
  const shell = await createBuiltinEngine(settings).getShellEngine();
  const evaluations = await Promise.all([
    shell.evaluateOperation({ kind: "execute", command, directory: settings.paths.project }),
    shell.evaluateOperation({ kind: "query", text: command }),
  ]);
  const matchedRules = new Set(
    evaluations.flatMap(({ scan }) => scan.findings.map((finding) => finding.rule)),
  );
  for (const context of contexts) {
    for (const isSessionTainted of [false, true]) {
      const { findings } = scanShell(command, { ...context, isSessionTainted });
      for (const finding of findings) matchedRules.add(finding.rule);
    }
  }
  if (matchedRules.has(rule)) return undefined;
  const alternatives = matchedRules.size > 0 ? ` (${[...matchedRules].join(", ")} does)` : "";
  return `${rule} does not flag that command${alternatives}; --command takes the whole command, not a prefix or a pattern`;
}

/**
 * Returns why an exception to `rule` for `value` is not expected to match, if so. A value without
 * a finding is accepted, because a password is only detected next to its name.
 */
export async function findValueMismatch(
  rule: string,
  value: string,
  settings: Settings,
): Promise<string | undefined> {
  const scan = await createBuiltinEngine(settings).scanSensitive(value);
  const foundValues = scan.findings
    .filter((finding) => finding.rule === rule || finding.type === rule)
    .map((finding) => scan.getValue(finding)?.trim());
  if (foundValues.includes(value)) return undefined;
  if (NON_LITERAL_VALUE.test(value)) {
    return "--value matches the exact value, not a wildcard or a masked form";
  }
  return foundValues.length > 0
    ? `${rule} flags only a part of that text; --value takes one value, without its name or quotes`
    : undefined;
}
