import type { AuditRecord, ObservationRecord, SecurityEvent } from "../../lib/audit/record.ts";
import type { Sandbox } from "./sandbox.ts";

function readRecords(sandbox: Sandbox): AuditRecord[] {
  const lines = Object.entries(sandbox.readFiles(`${sandbox.stateDirectory}/trail`)).flatMap((
    [path, text],
  ) => path.endsWith(".jsonl") ? text.split("\n") : []);
  return lines.filter((line) => line !== "").map((line) => JSON.parse(line));
}

export function readSecurityEvents(sandbox: Sandbox, category?: string): SecurityEvent[] {
  return readRecords(sandbox).filter((record) => record.kind === "security")
    .filter((event) => category === undefined || event.category === category);
}

export function readObservations(sandbox: Sandbox): ObservationRecord[] {
  return readRecords(sandbox).filter((record) => record.kind === "observation");
}

/** Returns the text of all files in the state directory, for leak checks. */
export function readStoredText(sandbox: Sandbox): string {
  return Object.values(sandbox.readFiles()).join("\n");
}
