import { listOperations, type ToolCall } from "../core/operation.ts";
import { createScan, type Finding } from "../core/scan.ts";
import { PROVENANCE_MESSAGES } from "../messages/provenance.ts";
import { formatDestination, getOwnerKey } from "../provenance/destinations.ts";
import { DestinationMemory } from "../provenance/memory.ts";
import type { ProjectTrust } from "../provenance/project_trust.ts";
import { PROVENANCE_RULES } from "../provenance/rules.ts";
import { type CallUses, listCallUses } from "../provenance/uses.ts";
import { getCallId } from "./approvals.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { Guard, GuardContext } from "./guard.ts";
import { createProjectTrust } from "./provenance_memory.ts";

const MAX_CHECKED_DESTINATIONS = 64;
const MAX_LISTED_FINDINGS = 3;

interface ProvenanceFinding extends Finding {
  use: "send" | "execute";
  destination: string;
  source: string;
}

/** Asks before a call sends data to, or runs code from, a destination that untrusted text named. */
export const checkProvenance: Guard = async (context) => {
  const { event, session, settings: { values, language }, redactor } = context;
  const memory = new DestinationMemory(session);
  if (event.kind !== "tool-call" || !memory.hasUntrusted()) return [];
  const { tool } = event;
  const trust = createProjectTrust(context);
  const { destinations, downloadPaths, executedPaths } = await listUses(context, tool);

  const findings: ProvenanceFinding[] = [];
  const questionedKeys: string[] = [];
  const relevantUses = destinations.filter(({ use }) => use !== "read" || downloadPaths.length > 0);
  for (const { keys, use } of relevantUses.slice(0, MAX_CHECKED_DESTINATIONS)) {
    const key = keys.find((each) => memory.findUntrustedSource(each) !== undefined);
    if (key === undefined || await isTrusted([keys[0], key], memory, trust)) continue;
    const source = memory.findUntrustedSource(key)!;
    const destination = await redactor.formatLabel(formatDestination(key)) ?? "?";
    if (use === "read") memory.addDownloads(downloadPaths, { key, destination, source });
    else {
      findings.push({ ...PROVENANCE_RULES[use], use, destination, source });
      questionedKeys.push(getOwnerKey(key));
    }
  }
  const download = memory.findDownload(executedPaths);
  if (download) findings.push({ ...PROVENANCE_RULES.execute, use: "execute", ...download });
  const isComplete = relevantUses.length <= MAX_CHECKED_DESTINATIONS;
  if (findings.length === 0 && isComplete) return [];

  const messages = PROVENANCE_MESSAGES[language];
  const command = listOperations(tool, "execute")[0]?.command ?? tool.name;
  return [
    await evaluateScan(context, {
      category: "code_scan",
      source: "tool_input",
      label: command,
      scan: createScan(findings, isComplete ? undefined : "the call has too many destinations"),
      mode: values["codeScanner.mode"],
      protectMode: "ask",
      getExceptionSubject: () => ({ command }),
      // The origin of a destination is a reason to ask, never proof of harm.
      getAction: (_mode, remaining) => remaining.length > 0 ? "ask" : "none",
      describeAction(remaining, { action }) {
        if (action === "ask") memory.addPending(getCallId(tool, context), questionedKeys);
        const outcome = action === "ask" ? messages.approvalNeeded : messages.refused;
        const lines = remaining.map(({ rule, use, destination, source }) =>
          messages.finding(outcome, rule, messages.uses[use](destination), source)
        );
        return {
          reason: [...[...new Set(lines)].slice(0, MAX_LISTED_FINDINGS), messages.advice].join(
            "\n",
          ),
        };
      },
    }),
  ];
};

/** Returns true if the call sends data only to destinations that the user or the project names. */
export async function sendsOnlyToTrustedDestinations(
  context: GuardContext,
  tool: ToolCall,
): Promise<boolean> {
  const { destinations, isComplete } = await listUses(context, tool);
  const sends = destinations.filter(({ use }) => use === "send");
  if (!isComplete || sends.length === 0 || sends.length > MAX_CHECKED_DESTINATIONS) return false;
  const [memory, trust] = [new DestinationMemory(context.session), createProjectTrust(context)];
  for (const { keys } of sends) if (!await isTrusted([keys[0]], memory, trust)) return false;
  return true;
}

async function listUses(context: GuardContext, tool: ToolCall): Promise<CallUses> {
  const shell = await context.builtinEngine.getShellEngine();
  return listCallUses(tool, shell, (name) => createProjectTrust(context).listRemoteUrls(name));
}

async function isTrusted(
  keys: string[],
  memory: DestinationMemory,
  trust: ProjectTrust,
): Promise<boolean> {
  for (const key of new Set(keys.map(getOwnerKey))) {
    if (memory.isTrusted(key) || await trust.isCommitted(key)) return true;
  }
  return false;
}
