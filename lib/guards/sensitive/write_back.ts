import type { CheckResult } from "../../core/check.ts";
import type { Operation, OperationOf, ToolCall } from "../../core/operation.ts";
import { RESTORE_MESSAGES } from "../../messages/restore.ts";
import { WRITE_BACK } from "../../redaction/rules.ts";
import {
  findPlaceholders,
  formatPlaceholder,
  removePlaceholderTag,
} from "../../text/placeholders.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";
import { stopCall } from "./stop_call.ts";

/** A placeholder in the position of a value: after `=` or `:`, with or without a quote. */
const ASSIGNED_PLACEHOLDER = /(?<=[=:]\s?["']?)\[REDACTED_\w+\]/g;

/**
 * Stops a call that would save one of `placeholders` over a real value of its type. They cannot be
 * restored: they come from `scan-pii`, from the audit log or from another machine.
 */
export async function checkWriteBack(
  tool: ToolCall,
  placeholders: ReadonlySet<string>,
  context: GuardContext,
): Promise<CheckResult[]> {
  for (const operation of tool.operations) {
    const writes = await listWrites(operation, context);
    const added = writes.length === 0 ? [] : listAddedPlaceholders(writes[0], placeholders);
    for (const write of added.length === 0 ? [] : writes) {
      const placeholder = await findDestructivePlaceholder(write, added, context);
      if (placeholder === undefined) continue;
      const file = await context.redactor.formatLabel(write.path) ?? "";
      const cause = RESTORE_MESSAGES[context.settings.language].writeBack(placeholder, file);
      return [await stopCall({ finding: WRITE_BACK, cause, path: write.path }, tool, context)];
    }
  }
  return [];
}

async function listWrites(
  operation: Operation,
  { builtinEngine }: GuardContext,
): Promise<OperationOf<"write">[]> {
  if (operation.kind === "write") return [operation];
  if (operation.kind !== "execute") return [];
  const { writes } = await builtinEngine.scanCommand({ ...operation, isSessionTainted: false });
  return [...new Set(writes)].map((path) => ({ kind: "write", path, text: operation.command }));
}

/** An edit keeps the rest of the file, so there only an assignment can displace a value. */
function listAddedPlaceholders(
  { text, replacedText }: OperationOf<"write">,
  placeholders: ReadonlySet<string>,
): string[] {
  const kept = new Set(findPlaceholders(replacedText ?? ""));
  const written = replacedText === undefined
    ? findPlaceholders(text)
    : text.match(ASSIGNED_PLACEHOLDER);
  return [...new Set(written)].filter((each) => placeholders.has(each) && !kept.has(each));
}

/** Returns one of `placeholders` whose type of value the file holds and would lose. */
async function findDestructivePlaceholder(
  { path, text, replacedText = "" }: OperationOf<"write">,
  placeholders: readonly string[],
  { engine }: GuardContext,
): Promise<string | undefined> {
  const currentText = `${replacedText}\n${readSearchableText(path) ?? ""}`;
  if (currentText.trim() === "") return undefined;
  const scan = await engine.scanSensitive(currentText, "tool_input");
  const lostTypes = new Set(
    scan.findings.filter((finding) => !text.includes(scan.getValue(finding) ?? "\0"))
      .map(({ type }) => formatPlaceholder(type)),
  );
  return placeholders.find((placeholder) => lostTypes.has(removePlaceholderTag(placeholder)));
}
