import { appendAuditRecords } from "../audit/append.ts";
import { createSecurityEvent, type RecordableCheck } from "../audit/security_event.ts";
import { getErrorMessage } from "../core/errors.ts";
import { createScan } from "../core/scan.ts";
import type { Settings } from "../config/table.ts";
import { printError } from "../platform/stdio.ts";
import { splitTraceContext } from "./trace_context.ts";

/** Records a CLI command in the audit log. A failure is printed and does not fail the command. */
export async function recordCommand(
  settings: Settings,
  fields: Pick<RecordableCheck, "category"> & Partial<RecordableCheck>,
): Promise<void> {
  const check: RecordableCheck = {
    source: "manual",
    scan: createScan([]),
    action: "none",
    protectAction: "none",
    ...fields,
  };
  try {
    await appendAuditRecords(settings, [
      createSecurityEvent(check, { ids: splitTraceContext(Deno.args).ids }),
    ]);
  } catch (error) {
    printError(`agent-sec: not recorded: ${getErrorMessage(error)}`);
  }
}
