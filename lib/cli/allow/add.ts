import { dirname, normalize } from "pathe";
import { resolveUserPath } from "../../config/paths.ts";
import type { Settings } from "../../config/table.ts";
import { EXCEPTION_MESSAGES } from "../../messages/exceptions.ts";
import { ignoreNotFound } from "../../platform/files.ts";
import { printError, readStandardInputText } from "../../platform/stdio.ts";
import { createKey, type ExceptionKey, getKeyPath } from "../../policy/exception_key.ts";
import { type Exception, isKeyedScope, updateExceptions } from "../../policy/exception_store.ts";
import { getKeyStatus } from "../../policy/exceptions.ts";
import { createBuiltinEngine } from "../../engines/builtin.ts";
import { Redactor } from "../../redaction/redactor.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import type { OutputFormat } from "../framework/format.ts";
import { reportChange, reportKeyProblem } from "./output.ts";
import { parsePathScope } from "./path_scope.ts";
import { checkRuleApplies } from "./rules.ts";
import { findCommandMismatch, findValueMismatch } from "../../engines/exception_mismatch.ts";

interface AddRequest extends Pick<Exception, "rule" | "scope" | "reason" | "expires"> {
  /** The value of the scope's option. */
  argument: string;
  force: boolean;
  format: OutputFormat;
}

/** Validates `request` and stores its exception. */
export async function addException(settings: Settings, request: AddRequest): Promise<void> {
  const { rule, scope, argument, reason, expires } = request;
  const isKeyed = isKeyedScope(scope);
  const pathScope = scope === "path" && argument.trim() !== ""
    ? parsePathScope(argument, settings.paths)
    : undefined;
  const subject = pathScope
    ? [pathScope.match, pathScope.glob].filter(Boolean).join("/")
    : scope === "project" || scope === "skill"
    ? resolveRealDirectory(argument, settings)
    : (argument === "-" ? readStandardInputText() : argument).trim();
  await validateSubject(subject, request, settings);

  const redactor = new Redactor(createBuiltinEngine(settings));
  if (scope === "value") redactor.addKnownValue(subject, "[REDACTED]");
  const description = {
    id: crypto.randomUUID().slice(0, 8),
    rule,
    scope,
    shown: !isKeyed ? subject : await redactor.formatLabel(subject) ?? "",
    reason: await redactor.formatLabel(reason) ?? "",
    created: new Date().toISOString(),
    expires,
  };
  await updateExceptions(settings.paths, (exceptions) => {
    if (!isKeyed) return [...exceptions, { ...description, match: subject, ...pathScope }];
    const key = getOrCreateKey(settings, exceptions);
    return [...exceptions, { ...description, match: key.computeDigest(subject), keyId: key.id }];
  });
  await reportChange(settings, "added", [description], request.format);
  if (scope === "command" && subject.includes("*")) {
    printError(`agent-sec: ${EXCEPTION_MESSAGES[settings.language].asteriskIsLiteral}`);
  }
  reportKeyProblem(settings);
}

/** Throws if an exception for `subject` is not expected to match. */
async function validateSubject(
  subject: string,
  { rule, scope, force }: AddRequest,
  settings: Settings,
): Promise<void> {
  if (subject === "") throw new Error(`Cannot add the exception: --${scope} is empty`);
  await checkRuleApplies(rule, scope, subject, settings);
  if (scope === "project" && dirname(subject) === normalize(subject)) {
    throw new Error("Cannot add the exception: --project must be below the file system's root");
  }
  if (force || !isKeyedScope(scope)) return;
  const findMismatch = scope === "command" ? findCommandMismatch : findValueMismatch;
  const mismatch = await findMismatch(rule, subject, settings);
  if (mismatch !== undefined) {
    throw new Error(`Cannot add the exception: ${mismatch}. --force adds it as it is`);
  }
}

/** Creates a key only if no exception needs an earlier one, so that restoring it loses nothing. */
function getOrCreateKey({ paths, language }: Settings, exceptions: Exception[]): ExceptionKey {
  const { key, readError, problem } = getKeyStatus(paths, exceptions);
  if (problem) throw new Error(`Cannot add the exception: ${problem[language]}`);
  if (readError) throw new Error(`Cannot read ${getKeyPath(paths)}: ${readError}`);
  return key ?? createKey(paths);
}

function resolveRealDirectory(argument: string, { paths }: Settings): string {
  const path = argument.trim() &&
    ignoreNotFound(() => Deno.realPathSync(resolveUserPath(argument, paths)));
  if (path && Deno.statSync(path).isDirectory) return path;
  throw new Error(
    `Cannot add the exception: "${escapeControlCharacters(argument)}" is not a directory`,
  );
}
