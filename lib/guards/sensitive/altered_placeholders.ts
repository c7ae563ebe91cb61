import type { CheckResult } from "../../core/check.ts";
import { listOperations, type Operation, type ToolCall } from "../../core/operation.ts";
import { RESTORE_MESSAGES } from "../../messages/restore.ts";
import { UNRESTORABLE } from "../../redaction/rules.ts";
import { flattenJson } from "../../text/flatten_json.ts";
import {
  findMisspelledPlaceholders,
  findPlaceholders,
  removePlaceholderTag,
} from "../../text/placeholders.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";
import { stopCall } from "./stop_call.ts";

/** A line that assigns a placeholder and nothing else. */
const ASSIGNED_PLACEHOLDER =
  /(?<=^[ \t]*(?:export )?["']?[\w.-]{1,80}["']? ?[=:] ?["']?)\[REDACTED_\w+\](?=["']?,?\r?$)/gm;
const QUOTED_PLACEHOLDER = /(?<=["'])\[REDACTED_\w+\](?=["'])/g;
/** Commands and files that are about text, where such a line is an example. */
const TEXT_COMMAND = /^\s*(?:grep|rg|git (?:grep|log|commit)|gh (?:pr|issue))\b/;
const TEXT_FILE =
  /\.(?:mdx?|rst|txt|adoc|snap)$|(?:^|[/_.-])(?:tests?|spec|fixtures?)[/_.-][^/]*$/i;

/**
 * Stops a call that uses one of `placeholders` as a value, if this session issued one of that type:
 * the model has then dropped or changed the tag.
 */
export async function checkAlteredPlaceholders(
  tool: ToolCall,
  placeholders: ReadonlySet<string>,
  context: GuardContext,
): Promise<CheckResult[]> {
  for (const operation of tool.operations) {
    const used = listUsedPlaceholders(operation).filter((each) => placeholders.has(each));
    if (used.length === 0) continue;
    const issuedTypes = context.placeholderStore.listIssuedTypes();
    const altered = used.find((each) => issuedTypes.has(removePlaceholderTag(each)));
    if (altered === undefined) continue;
    const cause = RESTORE_MESSAGES[context.settings.language].altered(altered);
    const path = "path" in operation ? operation.path : undefined;
    return [await stopCall({ finding: UNRESTORABLE, cause, path }, tool, context)];
  }
  return [];
}

/** Stops a call that holds an issued placeholder in a spelling that would be stored unrestored. */
export async function checkMisspelledPlaceholders(
  tool: ToolCall,
  context: GuardContext,
): Promise<CheckResult[]> {
  const misspelled = findMisspelledPlaceholders(flattenJson(tool.input));
  if (misspelled.length === 0 || tool.operations.length > 0 && tool.operations.every(isAboutText)) {
    return [];
  }
  const [placeholder] = context.placeholderStore.findIssued(misspelled).keys();
  if (placeholder === undefined) return [];
  const cause = RESTORE_MESSAGES[context.settings.language].misspelled(placeholder);
  const path = listOperations(tool, "write")[0]?.path;
  return [await stopCall({ finding: UNRESTORABLE, cause, path }, tool, context)];
}

function isAboutText(operation: Operation): boolean {
  return operation.kind === "execute"
    ? TEXT_COMMAND.test(operation.command)
    : operation.kind === "write" && TEXT_FILE.test(operation.path);
}

function listUsedPlaceholders(operation: Operation): string[] {
  if (isAboutText(operation)) return [];
  if (operation.kind === "execute") {
    return [ASSIGNED_PLACEHOLDER, QUOTED_PLACEHOLDER].flatMap((pattern) =>
      operation.command.match(pattern) ?? []
    );
  }
  if (operation.kind !== "write") return [];
  const mentioned = new Set(findPlaceholders(readSearchableText(operation.path) ?? ""));
  return (operation.text.match(ASSIGNED_PLACEHOLDER) ?? []).filter((each) => !mentioned.has(each));
}
