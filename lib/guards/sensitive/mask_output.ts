import { resolve } from "pathe";
import type { ToolResultEvent } from "../../core/event.ts";
import { listOperations } from "../../core/operation.ts";
import type { TypedFinding } from "../../core/scan.ts";
import type { SensitiveScan } from "../../engines/engine.ts";
import { getFileStamp } from "../../platform/files.ts";
import type { GuardContext } from "../guard.ts";
import { formatCallLabel } from "../scan_targets.ts";
import { classifySecretResult, listMatchedPaths } from "../secret_sources.ts";

const MAX_SOURCE_PATHS = 64;
const COMMAND_WORD = /[^\s"'`;|&<>()=]{1,512}/g;

/**
 * Returns the output of `event` with a placeholder for each of `findings`, which are in `value`.
 * Returns undefined if a value could remain.
 */
export async function maskOutput(
  event: ToolResultEvent,
  { value, scan, findings }: { value: unknown; scan: SensitiveScan; findings: TypedFinding[] },
  context: GuardContext,
): Promise<unknown> {
  if (scan.status !== "complete") return undefined;
  const { redactor, placeholderStore } = context;
  const mask = await redactor.prepareMasking(value, scan, findings);
  if (mask === undefined) return undefined;

  const credentials = new Set(
    findings.filter(({ severity }) => severity === "deny").map((finding) => scan.getValue(finding)),
  );
  const source = {
    label:
      await redactor.redactStoredLabel(await redactor.formatLabel(formatCallLabel(event.tool))) ??
        "",
    paths: listSourcePaths(event, context),
  };
  const { variable } = await classifySecretResult(event, context) ?? {};
  const masked = placeholderStore.issuePlaceholders(
    source,
    (each) => ({ isCredential: credentials.has(each), variable }),
    mask,
  );
  if (context.recheck !== "appended") return masked;
  return String(event.output).slice(0, -String(value).length) + masked;
}

/** Returns the existing files that the call names, in its arguments or before a matching line. */
function listSourcePaths(event: ToolResultEvent, { projectDirectory }: GuardContext): string[] {
  const commands = listOperations(event.tool, "execute");
  const names = new Set([
    ...event.tool.operations.flatMap((operation) => "path" in operation ? operation.path : []),
    ...commands.flatMap(({ command }) => command.match(COMMAND_WORD) ?? []).slice(
      0,
      4 * MAX_SOURCE_PATHS,
    ),
    ...listMatchedPaths(event),
  ]);
  return [...names]
    .map((name) => resolve(commands[0]?.directory ?? projectDirectory, name))
    .filter((path) => getFileStamp(path) !== undefined)
    .slice(0, MAX_SOURCE_PATHS);
}
