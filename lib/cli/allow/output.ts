import type { Settings } from "../../config/table.ts";
import { EXCEPTION_MESSAGES } from "../../messages/exceptions.ts";
import { printError } from "../../platform/stdio.ts";
import { type Exception, isExpired, readExceptions } from "../../policy/exception_store.ts";
import { getKeyStatus } from "../../policy/exceptions.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { type OutputFormat, printResult } from "../framework/format.ts";
import { recordCommand } from "../record.ts";

/** An exception without its digest. */
type ExceptionDescription = Omit<Exception, "match" | "keyId">;

export function formatException(exception: ExceptionDescription, { language }: Settings): string {
  const { id, rule, scope, shown, reason, expires } = exception;
  const { expiredAt, validUntil } = EXCEPTION_MESSAGES[language];
  const expiry = expires ? `  ${(isExpired(exception) ? expiredAt : validUntil)(expires)}` : "";
  return escapeControlCharacters(`${id}  ${rule}  ${scope}: ${shown}  (${reason})${expiry}`);
}

/** Returns the fields of `exception` for JSON output, which omit its digest. */
export function toJsonRow(exception: ExceptionDescription) {
  const { id, rule, scope, shown, reason, created, expires } = exception;
  return { id, rule, scope, shown, reason, created, expires, expired: isExpired(exception) };
}

/** Records the `change` to each of `exceptions` in the audit log, and prints them. */
export async function reportChange(
  settings: Settings,
  change: "added" | "removed",
  exceptions: ExceptionDescription[],
  format: OutputFormat,
): Promise<void> {
  for (const { id, rule, scope, shown, reason, expires = "never" } of exceptions) {
    await recordCommand(settings, {
      category: "exception",
      subject: shown,
      metadata: { change, id, rule, scope, reason, expires },
    });
  }
  const messages = EXCEPTION_MESSAGES[settings.language];
  const lines = exceptions.map((exception) =>
    messages[change](formatException(exception, settings))
  );
  printResult(
    format,
    { [change]: exceptions.map(toJsonRow) },
    lines.length > 0 ? lines : [messages.nothingToPrune],
  );
}

/** Prints why stored exceptions cannot match, and returns true if some cannot. */
export function reportKeyProblem({ paths, language }: Settings): boolean {
  const { problem } = getKeyStatus(paths, readExceptions(paths));
  if (problem) printError(`agent-sec: ${escapeControlCharacters(problem[language])}`);
  return problem !== undefined;
}
