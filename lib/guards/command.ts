import { SETTINGS } from "../config/table.ts";
import type { Action } from "../core/action.ts";
import type { CheckResult, GuardResult } from "../core/check.ts";
import type { Operation, ToolCall } from "../core/operation.ts";
import { createScan } from "../core/scan.ts";
import type { EngineScan } from "../engines/engine.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { formatLoss, formatProjectPath, WORKSPACE_MESSAGES } from "../messages/workspace.ts";
import { getCommandAction } from "../policy/actions.ts";
import type { ShellFinding } from "../scanners/shell/scan.ts";
import { recordCallBoundary } from "../session/call_intervals.ts";
import { INJECTIONS } from "../session/lists.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { Guard, GuardContext } from "./guard.ts";

const MAX_LISTED_RULES = 5;

interface CommandScan {
  scan: EngineScan<ShellFinding>;
  kind: "execute" | "write" | "call";
  label: string;
  /** The file of the operation, which an exception can name. */
  path?: string;
  /** Where an injection that reached the model came from. */
  injectionSource?: string;
}

/** Evaluates what a tool call would execute, read, write, delete or send. */
export const checkCommands: Guard = async (context) => {
  recordCallTime(context);
  if (context.event.kind !== "tool-call") return [];
  const { tool } = context.event;
  const scans =
    (await Promise.all(tool.operations.map((each) => scanOperation(each, tool, context)))).flat();
  await omitTrustedSends(scans, tool, context);
  if (tool.formatProblem !== undefined) {
    scans.push({ scan: createScan([], tool.formatProblem), kind: "execute", label: tool.name });
  }
  return Promise.all(scans.map((scan) => buildCommandCheck(scan, context)));
};

/** Records when a call that can create files starts and ends, which later identifies its files. */
function recordCallTime({ event, ids, session }: GuardContext): void {
  if (!("tool" in event) || (event.kind === "tool-result" && event.delivery === "repeat")) return;
  if (!event.tool.operations.some(({ kind }) => kind === "execute" || kind === "write")) return;
  recordCallBoundary(session, ids.toolCall ?? "", event.kind === "tool-call" ? "start" : "end");
}

/** Drops the blanket finding after an injection where provenance vouches for every destination. */
async function omitTrustedSends(
  scans: CommandScan[],
  tool: ToolCall,
  context: GuardContext,
): Promise<void> {
  const isBlanketSend = ({ rule }: ShellFinding) => rule === "session.sends-data";
  if (!scans.some(({ scan }) => scan.findings.some(isBlanketSend))) return;
  if (!await (await import("./provenance.ts")).sendsOnlyToTrustedDestinations(context, tool)) {
    return;
  }
  for (const each of scans) {
    each.scan = {
      ...each.scan,
      findings: each.scan.findings.filter((finding) => !isBlanketSend(finding)),
    };
  }
}

async function scanOperation(
  operation: Operation,
  tool: ToolCall,
  { engine, builtinEngine, session, settings: { values } }: GuardContext,
): Promise<CommandScan[]> {
  if (operation.kind === "load-skill") return [];
  const isEnforcing = values["codeScanner.mode"] !== "observe";
  const injectionSource = isEnforcing ? session.readItems(INJECTIONS).at(-1)?.source : undefined;
  const options = {
    isSessionTainted: injectionSource !== undefined,
    isOutputMasked: values["piiChecker.enabled"] && values["piiChecker.mode"] === "redact" &&
      !tool.hasUnseenOutput,
  };
  if (operation.kind === "execute") {
    const { command, directory } = operation;
    if (command.trim() === "") return [];
    const scan = await engine.scanCommand({ command, directory, ...options });
    return [{ scan, kind: "execute", label: command, injectionSource }];
  }
  const scan = await (await builtinEngine.getShellEngine()).scanOperation(operation, options);
  const path = "path" in operation ? operation.path : undefined;
  const label = operation.kind === "query" ? operation.text : path ?? tool.name;
  const kind = operation.kind === "write" || operation.kind === "delete" ? "write" : "call";
  return scan.findings.length === 0 ? [] : [{ scan, kind, label, path, injectionSource }];
}

function buildCommandCheck(commandScan: CommandScan, context: GuardContext): Promise<CheckResult> {
  const { scan, label, path } = commandScan;
  const { values } = context.settings;
  return evaluateScan(context, {
    category: "code_scan",
    source: "tool_input",
    label,
    scan,
    mode: values["codeScanner.mode"],
    protectMode: SETTINGS["codeScanner.mode"].protectValue!,
    getExceptionSubject: () => path === undefined ? { command: label } : { path },
    getAction: (mode, findings) => getCommandAction(mode, findings.map(({ rule }) => rule)),
    describeAction: (findings, { action }) =>
      describeCommand(findings, action, commandScan, context),
  });
}

/** Gives the outcome, and for each rule its id, summary, workspace facts and advice. */
async function describeCommand(
  findings: ShellFinding[],
  action: Action,
  { kind, injectionSource }: CommandScan,
  context: GuardContext,
): Promise<Partial<GuardResult>> {
  const { language } = context.settings;
  const messages = GUARD_MESSAGES[language].command;
  const outcome = messages[kind][action === "ask" ? "ask" : "block"];
  const lines: string[] = [];
  for (const finding of findings.slice(0, MAX_LISTED_RULES)) {
    const { rule, summary, advice } = finding;
    lines.push(
      messages.finding(lines.length === 0 ? outcome : messages.further, rule, summary[language]),
      ...await describeFacts(finding, context),
      ...advice ? [advice[language]] : [],
    );
  }
  if (injectionSource !== undefined && findings.some(({ exposure }) => exposure !== undefined)) {
    lines.push(messages.afterInjection(injectionSource));
  }
  return {
    reason: lines.join("\n"),
    modelMessage: action === "block" ? messages.doNotRetry : undefined,
  };
}

/** Returns the redacted lines that name the script and the loss of `finding`. */
function describeFacts(
  { loss, scriptPath }: ShellFinding,
  { redactor, settings: { language, paths } }: GuardContext,
): Promise<string[]> {
  const lines = [
    ...scriptPath
      ? [WORKSPACE_MESSAGES[language].script(formatProjectPath(scriptPath, paths.project))]
      : [],
    ...loss ? formatLoss(loss, paths.project, language) : [],
  ];
  return Promise.all(
    lines.map(async (line) => escapeControlCharacters(await redactor.redactText(line) ?? "…")),
  );
}
