import type { CheckResult, GuardResult } from "../../core/check.ts";
import { listOperations, type OperationOf, type ToolCall } from "../../core/operation.ts";
import { RESTORE_MESSAGES } from "../../messages/restore.ts";
import { MIN_KNOWN_VALUE_LENGTH } from "../../redaction/known_values.ts";
import type { IssuedPlaceholder } from "../../redaction/placeholder_store.ts";
import {
  COPY_CREDENTIAL,
  RESTORED_VALUE,
  SEND_PLACEHOLDER,
  UNRESTORABLE,
} from "../../redaction/rules.ts";
import { flattenJson } from "../../text/flatten_json.ts";
import { mapStrings } from "../../text/map_strings.ts";
import { findPlaceholders, replacePlaceholders } from "../../text/placeholders.ts";
import { quoteShellWord } from "../../text/shell_quote.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";
import { formatProjectPath } from "../../messages/workspace.ts";
import { findValuesInSources, type FoundValue } from "./find_values.ts";
import { stopCall } from "./stop_call.ts";

/** A value that is one word to a shell and to SQL, whether it is quoted or not. */
const PLAIN_WORD = /^[\w@.+-]+$/;
/** A value that is literal text between quotes of either kind. */
const QUOTABLE_TEXT = /^[\w@.+() -]+$/;

/** The state of restoring one tool call. */
interface Restoration {
  context: GuardContext;
  tool: ToolCall;
  /** The issued placeholders in the call, each with one record for each of its sources. */
  issued: Map<string, IssuedPlaceholder[]>;
  valuesByPlaceholder: Map<string, string>;
}

/**
 * Puts the real values in place of the `issued` placeholders in the input of `tool`, where that is
 * safe, and asks or refuses otherwise. No issued placeholder is ever passed on as it is.
 */
export async function restorePlaceholders(
  tool: ToolCall,
  issued: Restoration["issued"],
  context: GuardContext,
): Promise<GuardResult[]> {
  const restoration: Restoration = { context, tool, issued, valuesByPlaceholder: new Map() };
  const checks: CheckResult[] = [];
  for (const write of listLocalWrites(tool)) {
    checks.push(...await restoreWrite(write, restoration));
  }
  checks.push(...await restoreArguments(restoration));

  const { valuesByPlaceholder } = restoration;
  if (valuesByPlaceholder.size === 0) return checks;
  if (!context.capabilities.canRewriteInput) {
    const { hostCannotRestore } = RESTORE_MESSAGES[context.settings.language];
    const [placeholder] = valuesByPlaceholder.keys();
    const cause = hostCannotRestore(placeholder, context.host.displayName);
    return [...checks, await stopCall({ finding: UNRESTORABLE, cause }, tool, context)];
  }
  const updatedInput = mapStrings(tool.input, (text) => {
    const encode = /^https?:\/\/\S+$/.test(text) && text === tool.target
      ? encodeURIComponent
      : String;
    return replacePlaceholders(
      text,
      (each) => valuesByPlaceholder.has(each) ? encode(valuesByPlaceholder.get(each)!) : each,
    );
  });
  if (tool.mayEchoInput?.(updatedInput)) {
    const [placeholder] = valuesByPlaceholder.keys();
    const cause = RESTORE_MESSAGES[context.settings.language].editMayFail(placeholder);
    return [...checks, await stopCall({ finding: UNRESTORABLE, cause }, tool, context)];
  }
  return [...checks, { action: "none", updatedInput }];
}

function listLocalWrites(tool: ToolCall): OperationOf<"write">[] {
  return tool.isMcp ? [] : listOperations(tool, "write");
}

function listIssuedPlaceholders(text: string, { issued }: Restoration): IssuedPlaceholder[] {
  return [...new Set(findPlaceholders(text))].flatMap((placeholder) =>
    issued.get(placeholder) ?? []
  );
}

async function restoreWrite(
  { path, text, replacedText = "" }: OperationOf<"write">,
  restoration: Restoration,
): Promise<CheckResult[]> {
  const { context, tool, valuesByPlaceholder } = restoration;
  const messages = RESTORE_MESSAGES[context.settings.language];
  const fileText = readSearchableText(path) ?? "";
  // A placeholder that the file already spells out is a mention of it.
  const mentioned = new Set(findPlaceholders(fileText));
  const issued = listIssuedPlaceholders(`${replacedText}\n${text}`, restoration)
    .filter(({ placeholder }) => !mentioned.has(placeholder));
  const heldValues = context.placeholderStore.findValues(issued, fileText);
  const copied = issued.filter(({ placeholder }) => !heldValues.has(placeholder));
  const found = await findValuesInSources(copied, context);
  const missing = copied.find(({ placeholder }) => !found.has(placeholder));
  if (missing) {
    const cause = messages.valueNotFound(missing.placeholder, missing.source.label);
    return [await stopCall({ finding: UNRESTORABLE, cause, path }, tool, context)];
  }
  for (const [placeholder, value] of heldValues) valuesByPlaceholder.set(placeholder, value);
  for (const [placeholder, { value }] of found) valuesByPlaceholder.set(placeholder, value);

  const credentials = copied.filter(({ isCredential }) => isCredential);
  if (credentials.length === 0) return [];
  const sources = credentials.map(({ placeholder, source }) => {
    const { path: currentPath, formerPath } = found.get(placeholder)!;
    const sourcePath = currentPath ?? formerPath;
    return sourcePath === undefined
      ? source.label
      : formatProjectPath(sourcePath, context.projectDirectory);
  });
  const [sourceLabel = "", destinationLabel = ""] = await Promise.all(
    [[...new Set(sources)].join(", "), formatProjectPath(path, context.projectDirectory)]
      .map((label) => context.redactor.formatLabel(label)),
  );
  const cause = messages.copiesCredential(
    credentials[0].placeholder,
    sourceLabel,
    destinationLabel,
  );
  return [await stopCall({ finding: COPY_CREDENTIAL, cause, path, action: "ask" }, tool, context)];
}

/** Handles the placeholders outside written text: in a command, a path, a URL or MCP arguments. */
async function restoreArguments(restoration: Restoration): Promise<CheckResult[]> {
  const { context, tool, valuesByPlaceholder } = restoration;
  const messages = RESTORE_MESSAGES[context.settings.language];
  const writes = listLocalWrites(tool);
  const commands = listOperations(tool, "execute").map(({ command }) => command);
  const queries = listOperations(tool, "query").map(({ text }) => text);
  const text = writes.length > 0
    ? [...commands, ...writes.map(({ path }) => path)].join("\n")
    : flattenJson(tool.input);
  const issued = listIssuedPlaceholders(text, restoration);
  const found = await findValuesInSources(issued, context);

  const credential = issued.find(({ isCredential }) => isCredential);
  if (credential) {
    const alternative = await describeAlternative(
      credential,
      found.get(credential.placeholder),
      context,
    );
    const cause = `${messages.sendsCredential(credential.placeholder)} ${alternative}`;
    return [await stopCall({ finding: SEND_PLACEHOLDER, cause }, tool, context)];
  }
  for (const { placeholder, source } of issued) {
    const value = found.get(placeholder)?.value;
    const cause = value === undefined
      ? messages.valueNotFound(placeholder, source.label)
      : tool.hasUnseenOutput || value.length < MIN_KNOWN_VALUE_LENGTH
      ? messages.couldComeBack(placeholder)
      : [...commands, ...queries].some((command) => !staysLiteral(value, placeholder, command))
      ? messages.needsQuotes(placeholder)
      : undefined;
    if (cause !== undefined) {
      return [await stopCall({ finding: UNRESTORABLE, cause }, tool, context)];
    }
  }
  // The result can repeat a value without the context in which the scanner recognises it.
  const isMaskedLater = context.knownValues.addValues(
    [...found].map(([placeholder, { value }]) => ({
      value,
      rule: RESTORED_VALUE.rule,
      type: placeholder.slice("[REDACTED_".length, placeholder.lastIndexOf("_")).toLowerCase(),
      severity: RESTORED_VALUE.severity,
    })),
  );
  if (!isMaskedLater) {
    return [
      await stopCall(
        { finding: UNRESTORABLE, cause: messages.couldComeBack(issued[0].placeholder) },
        tool,
        context,
      ),
    ];
  }
  for (const [placeholder, { value }] of found) valuesByPlaceholder.set(placeholder, value);
  return [];
}

/** Returns true if `value` in place of `placeholder` cannot change the structure of `command`. */
function staysLiteral(value: string, placeholder: string, command: string): boolean {
  if (PLAIN_WORD.test(value)) return true;
  const unquoted = command.replaceAll(`'${placeholder}'`, "").replaceAll(`"${placeholder}"`, "");
  return !unquoted.includes(placeholder) && (QUOTABLE_TEXT.test(value) || unquoted === command);
}

/** Says how the call can use the credential without the model seeing it. */
async function describeAlternative(
  issued: IssuedPlaceholder,
  found: FoundValue | undefined,
  context: GuardContext,
): Promise<string> {
  const messages = RESTORE_MESSAGES[context.settings.language];
  const path = found?.path &&
    await context.redactor.formatLabel(formatProjectPath(found.path, context.projectDirectory));
  if (path && found.variable) {
    return messages.useEnvFile(
      found.variable,
      quoteShellWord(path.includes("/") ? path : `./${path}`),
    );
  }
  if (issued.variable) return messages.useVariable(issued.variable);
  return path ? messages.useFile(path) : messages.useSubstitution(issued.source.label);
}
