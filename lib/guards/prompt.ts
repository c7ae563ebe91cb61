import { SETTINGS } from "../config/table.ts";
import type { CheckResult, GuardResult } from "../core/check.ts";
import type { Language } from "../core/localized.ts";
import { type Finding, getVerdict } from "../core/scan.ts";
import type { EngineScan } from "../engines/engine.ts";
import { formatFindings, formatRuleAndEvidence, formatSource } from "../messages/findings.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { getInjectionAction } from "../policy/actions.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { Guard, GuardContext } from "./guard.ts";
import {
  hasContent,
  listOutputTargets,
  reportUnseenOutput,
  type ScanTarget,
} from "./scan_targets.ts";

/** Scans prompts, attached files, tool output and subagents' replies for injections. */
export const checkInjections: Guard = async (context) => {
  const { event, settings, engine } = context;
  const mode = settings.values["promptScanner.mode"];
  const checks: Promise<CheckResult>[] = [];
  if ((event.kind === "prompt" || event.kind === "expansion") && event.text.trim() !== "") {
    const scan = engine.scanPrompt({ typedText: event.text, ...event });
    checks.push(buildInjectionCheck({ source: "user_input" }, scan, context));
  }
  for (const target of listUntrustedTargets(context).filter(hasContent)) {
    const scan = engine.scanUntrusted?.(flattenJson(target.value));
    if (scan) checks.push(buildInjectionCheck(target, scan, context));
  }
  return [...await Promise.all(checks), ...reportUnseenOutput(context, "prompt_scan", mode)];
};

function listUntrustedTargets(context: GuardContext): ScanTarget[] {
  const { event, settings } = context;
  if (event.kind === "subagent-stop") return [{ source: "model_output", value: event.reply }];
  if (event.kind === "prompt") {
    const label = event.typedText.match(/(?<!\S)@\S+/g)?.join(" ");
    return [{ source: "attached_file", value: event.attachedText, label }];
  }
  return listOutputTargets(context, settings.values["promptScanner.mode"] === "deny");
}

async function buildInjectionCheck(
  { source, label }: Omit<ScanTarget, "value">,
  scan: Promise<EngineScan>,
  context: GuardContext,
): Promise<CheckResult> {
  const { values, language } = context.settings;
  return evaluateScan(context, {
    category: "prompt_scan",
    source,
    label,
    scan: await scan,
    mode: values["promptScanner.mode"],
    protectMode: SETTINGS["promptScanner.mode"].protectValue!,
    getAction: (mode, findings) => getInjectionAction(mode, getVerdict(findings)),
    describeAction: (findings, check) => describeInjection(findings, check, language),
  });
}

/** Never quotes the passage, which would then reach the model. */
function describeInjection(
  findings: Finding[],
  check: CheckResult,
  language: Language,
): Partial<GuardResult> {
  const { injection, sources, ruleWithSummary, findingsNotice } = GUARD_MESSAGES[language];
  const { source, action } = check;
  const found = injection.found(
    formatFindings(
      findings,
      language,
      ({ rule, summary }) => ruleWithSummary(rule, summary[language]),
    ),
  );
  const location = source === "tool_output"
    ? injection.inOutput
    : source === "model_output"
    ? injection.inSubagentReply
    : sources[source];
  if (action === "block") {
    if (source === "tool_output") return { reason: injection.outputBlocked(found) };
    if (source === "model_output") return { reason: injection.replyBlocked(found) };
    return { reason: injection.promptBlocked(found, location) };
  }
  // A message for the model at the end of a subagent's run would make the subagent continue.
  const isReadByModel = source !== "user_input" && source !== "model_output";
  const rules = formatFindings(
    findings,
    language,
    (finding) => injection.noticeItem(formatRuleAndEvidence(finding)),
  );
  return {
    userMessage: injection.warning(found, location),
    // Findings are sorted by weight, and the model needs no more than the first rule's id.
    modelMessage: isReadByModel
      ? injection.untrustedData(injection.found(findings[0].rule), location)
      : undefined,
    notice: findingsNotice(rules, formatSource(check, language)),
  };
}
