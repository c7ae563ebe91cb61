import type { Action } from "../core/action.ts";
import {
  type CheckCategory,
  type CheckResult,
  createCheckResult,
  type GuardResult,
  type TextSource,
} from "../core/check.ts";
import { createScan, type Finding, getIncompleteReason } from "../core/scan.ts";
import { type EngineScan, includeProjectRuleFailure } from "../engines/engine.ts";
import { joinDistinctLines } from "../core/response.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { limitActionToCapabilities } from "../policy/actions.ts";
import { formatAllowCommand } from "../policy/allow_command.ts";
import { applyExceptions } from "../policy/apply_exceptions.ts";
import type { Subject } from "../policy/exceptions.ts";
import { isRuleForbidden, readForbiddenRules } from "../policy/forbidden_exceptions.ts";
import type { GuardContext } from "./guard.ts";
import { limitRewrites } from "./rewrite_limit.ts";

const MAX_ALLOW_COMMANDS = 5;

/** What a guard contributes to the path from a scan to a result. */
export interface ScanEvaluation<F extends Finding, Mode extends string> {
  category: CheckCategory;
  source: TextSource;
  scan: EngineScan<F>;
  mode: Mode;
  /** The mode under the `protect` profile. */
  protectMode: Mode;
  /** Names what was scanned. It is redacted before use. */
  label?: string;
  /** Returns what an exception for `finding` can name, besides the project. */
  getExceptionSubject?(finding: F): Subject;
  getAction(mode: Mode, findings: F[]): Action | Promise<Action>;
  /** Returns the messages for `check.action`, which is not `none`. It may also replace the action. */
  describeAction(
    findings: F[],
    check: CheckResult,
  ): Partial<GuardResult> | Promise<Partial<GuardResult>>;
}

/** The path that all guards share: scan, exceptions, action, messages. */
export async function evaluateScan<F extends Finding, Mode extends string>(
  context: GuardContext,
  evaluation: ScanEvaluation<F, Mode>,
): Promise<CheckResult> {
  const { category, source, mode, protectMode } = evaluation;
  const scan = includeProjectRuleFailure(evaluation.scan);
  const { settings, capabilities, redactor, projectDirectory } = context;
  const check = createCheckResult(category, source, scan, mode);
  // The record of a clean text needs no label: its tool call has one.
  if (scan.findings.length > 0 || category === "code_scan") {
    check.subject = await redactor.formatLabel(evaluation.label);
  }
  if (scan.findings.length === 0) return check;

  const { findings, suppressedFindings } = applyExceptions(
    settings.paths,
    scan.findings,
    (finding) => ({ ...evaluation.getExceptionSubject?.(finding), project: projectDirectory }),
  );
  const requestedAction = await evaluation.getAction(mode, findings);
  const action = limitActionToCapabilities(requestedAction, capabilities);
  // Without `protect` a repeated result is not checked, so the first record has to tell.
  const protectAction = mode === protectMode
    ? requestedAction
    : await evaluation.getAction(protectMode, findings);
  const decided: CheckResult = {
    ...check,
    scan: createScan(findings, getIncompleteReason(scan)),
    suppressedFindings,
    action: limitRewrites(action, context),
    protectAction: capabilities.canWithholdLater
      ? protectAction
      : limitActionToCapabilities(protectAction, capabilities),
  };
  if (decided.action === "none") return decided;
  const described = { ...decided, ...await evaluation.describeAction(findings, decided) };
  // A headless run turns a question into a refusal, so a credential's question has the hint too.
  const isRefusal = described.action === "block" ||
    (described.action === "ask" && category === "pii_scan");
  if (!isRefusal || source === "model_output") return described;
  const hint = await formatAllowHint(
    findings,
    (finding) => evaluation.getExceptionSubject?.(finding),
    context,
  );
  return { ...described, reason: joinDistinctLines([described.reason, hint]) };
}

/** Returns the commands with which the user can suppress `findings`, one for each rule and scope. */
async function formatAllowHint<F extends Finding>(
  findings: F[],
  getSubject: (finding: F) => Subject | undefined,
  { settings, redactor, projectDirectory }: GuardContext,
): Promise<string | undefined> {
  const forbiddenRules = readForbiddenRules(settings.paths);
  const allowable = findings.filter(({ rule, type }: F & { type?: string }) =>
    !isRuleForbidden(rule, forbiddenRules, type)
  );
  if (allowable.length === 0) return undefined;
  const firstByRule = Map.groupBy(allowable, ({ rule }) => rule).values();
  const commands = [...firstByRule].slice(0, MAX_ALLOW_COMMANDS).map(([finding]) => {
    const { path, command, value } = getSubject(finding) ?? {};
    const target = {
      rule: finding.rule,
      path: [path].flat()[0],
      command,
      isValue: value !== undefined,
      projectDirectory,
    };
    return formatAllowCommand(target, (text) => redactor.formatLabel(text));
  });
  return [GUARD_MESSAGES[settings.language].allowHint, ...await Promise.all(commands)].join("\n");
}
