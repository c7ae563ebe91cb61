import type { Action } from "../../core/action.ts";
import { listOperations } from "../../core/operation.ts";
import type { TypedFinding, ValueScan } from "../../core/scan.ts";
import { findWorkTreeRoot, GitRepository } from "../../workspace/git.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";

/**
 * Returns the action of `redact` mode for credentials in the agent's own input or reply that only a
 * name identifies. They are never refused: fixtures and values that the project already has pass.
 */
export async function getNameOnlyAction(
  findings: readonly TypedFinding[],
  scan: ValueScan,
  context: GuardContext,
): Promise<Action> {
  const { event } = context;
  const writes = event.kind === "tool-call" ? listOperations(event.tool, "write") : [];
  const fileTexts = writes.map(({ path }) => readSearchableText(path) ?? "");
  const values = findings.filter(({ isTestValue }) => !isTestValue)
    .map((finding) => scan.getValue(finding) ?? "")
    .filter((value) => writes.length === 0 || !fileTexts.every((text) => text.includes(value)));
  if (values.length === 0 || await areCommitted([...new Set(values)], context)) return "none";
  return event.kind === "tool-call" ? "ask" : "warn";
}

/** Returns true if each of `values` occurs in the project's last commit. */
async function areCommitted(values: string[], context: GuardContext): Promise<boolean> {
  const root = findWorkTreeRoot(context.projectDirectory);
  if (root === undefined || values.some((value) => /^$|[\r\n]/.test(value))) return false;
  // The values go to stdin, because arguments are visible to other processes.
  const output = await new GitRepository(root, context).readText(
    ["grep", "-I", "-h", "-o", "-F", "-f", "-", "HEAD"],
    { input: values.join("\n") },
  );
  return output !== undefined && values.every((value) => output.includes(value));
}
