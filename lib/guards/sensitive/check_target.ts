import { resolve } from "pathe";
import { SETTINGS, type SettingValues } from "../../config/table.ts";
import type { Action } from "../../core/action.ts";
import type { CheckResult, TextSource } from "../../core/check.ts";
import type { PromptEvent } from "../../core/event.ts";
import { getVerdict, type TypedFinding } from "../../core/scan.ts";
import type { SensitiveScan } from "../../engines/engine.ts";
import { getSensitiveAction } from "../../policy/actions.ts";
import { evaluateScan } from "../evaluate_scan.ts";
import type { GuardContext } from "../guard.ts";
import type { ScanTarget } from "../scan_targets.ts";
import { classifySecretResult } from "../secret_sources.ts";
import { printsAuthorship } from "./authorship.ts";
import { formatProjectPath } from "../../messages/workspace.ts";
import { getNameOnlyAction } from "./input_policy.ts";
import { learnCredentials } from "./learn_values.ts";
import { maskOutput } from "./mask_output.ts";
import { describeFindings } from "./messages.ts";

/** Scans one part of an event for sensitive data, and masks it if that is the action. */
export async function checkTarget(target: ScanTarget, context: GuardContext): Promise<CheckResult> {
  const { event, settings: { values, language }, redactor } = context;
  const { source, value, label } = target;
  const scan = await scanTarget(target, context);
  const listPaths = (finding: TypedFinding) => listFindingPaths(scan.getValue(finding), context);
  const check = await evaluateScan(context, {
    category: "pii_scan",
    source,
    label,
    scan,
    mode: values["piiChecker.mode"],
    protectMode: SETTINGS["piiChecker.mode"].protectValue!,
    getExceptionSubject: (finding) => ({ value: scan.getValue(finding), path: listPaths(finding) }),
    getAction: (mode, findings) => chooseAction(mode, findings, source, scan, context),
    async describeAction(findings, check) {
      const paths = [...new Set(findings.flatMap((finding) => listPaths(finding) ?? []))]
        .map((path) =>
          `${event.kind === "prompt" ? "@" : ""}${
            formatProjectPath(path, context.projectDirectory)
          }`
        );
      const origin = paths.length === 0
        ? check.subject
        : await redactor.formatLabel(paths.join(", "));
      if (check.action !== "redact" || event.kind !== "tool-result") {
        return describeFindings(findings, check, origin, language);
      }
      const masked = values["piiChecker.maskPersonalData"]
        ? findings
        : findings.filter(isCredential);
      const updatedOutput = await maskOutput(event, { value, scan, findings: masked }, context);
      const action = updatedOutput === undefined ? "block" : "redact";
      return {
        action,
        updatedOutput,
        ...describeFindings(masked, { ...check, action }, origin, language),
      };
    },
  });
  if (source === "tool_output" || source === "user_input") {
    learnCredentials(check.scan.findings as TypedFinding[], scan, context);
  }
  return check;
}

async function scanTarget(
  { source, value }: ScanTarget,
  context: GuardContext,
): Promise<SensitiveScan> {
  const { event, engine, builtinEngine, recheck } = context;
  if (event.kind !== "tool-result" || recheck === "appended") {
    return engine.scanSensitive(value, source);
  }
  const { format } = await classifySecretResult(event, context) ?? {};
  // Without a body, the output of a failed call is the host's own message.
  if (
    format && format !== "uncertain" && (event.body !== undefined || event.status === "success")
  ) {
    builtinEngine.declareSecretText(value, { format, body: event.body });
  }
  const scan = await engine.scanSensitive(value, source);
  if (scan.findings.length === 0 || !printsAuthorship(event.tool)) return scan;
  // An address that was restored into the call must come back masked.
  const findings = scan.findings.filter((finding) =>
    finding.type !== "email" ||
    context.knownValues.findMatches(scan.getValue(finding) ?? "").length > 0
  );
  return { ...scan, findings };
}

async function chooseAction(
  mode: SettingValues["piiChecker.mode"],
  findings: TypedFinding[],
  source: TextSource,
  scan: SensitiveScan,
  context: GuardContext,
): Promise<Action> {
  const verdict = getVerdict(findings);
  // `block` lets personal data through, so tightening `redact` to it must not unmask any.
  const keepsMasking = context.settings.tightenedFrom["piiChecker.mode"] === "redact" &&
    verdict === "warn";
  const action = getSensitiveAction(keepsMasking ? "redact" : mode, verdict, source);
  const credentials = findings.filter(isCredential);
  if (
    action === "redact" && verdict === "warn" &&
    !context.settings.values["piiChecker.maskPersonalData"]
  ) {
    return "none";
  }
  const isAgentText = source === "tool_input" || source === "model_output";
  const isNameOnly = action === "block" && credentials.every((finding) => finding.isNameOnly);
  return mode === "redact" && isAgentText && isNameOnly
    ? await getNameOnlyAction(credentials, scan, context)
    : action;
}

function isCredential({ severity }: TypedFinding): boolean {
  return severity === "deny";
}

/** Returns the files that `value` was read from or is written to, if the event names them. */
function listFindingPaths(
  value: string | undefined,
  { event, projectDirectory }: GuardContext,
): string[] | undefined {
  if (event.kind === "prompt") {
    const path = value && findAttachment(value, event);
    return path ? [resolve(projectDirectory, path)] : undefined;
  }
  const operations = "tool" in event ? event.tool.operations : [];
  const paths = operations.flatMap((operation) => "path" in operation ? operation.path : []);
  return paths.length > 0 && paths.length === operations.length ? paths : undefined;
}

/** Returns the attached file that holds `value`: the last one to be named before it. */
function findAttachment(
  value: string,
  { typedText, attachedText, attachedPaths }: PromptEvent,
): string | undefined {
  const valueIndex = typedText.includes(value) ? -1 : attachedText.indexOf(value);
  return attachedPaths.findLast((path) => {
    const pathIndex = attachedText.indexOf(`${path}:`);
    return pathIndex >= 0 && pathIndex < valueIndex;
  });
}
