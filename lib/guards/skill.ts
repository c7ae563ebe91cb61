import type { SettingValues } from "../config/table.ts";
import type { Action } from "../core/action.ts";
import { type CheckResult, createCheckResult } from "../core/check.ts";
import { listOperations } from "../core/operation.ts";
import { createScan } from "../core/scan.ts";
import type { SkillDiscovery } from "../core/skill_discovery.ts";
import type { CliClient } from "../engines/cli/client.ts";
import { queryCliLedger } from "../engines/cli/ledger.ts";
import {
  assessSkill,
  getAuditFindings,
  getDisplayState,
  type LedgerAssessment,
  RISK_LEVELS,
} from "../ledger/assessment.ts";
import { tryRealPath } from "../ledger/content/inventory.ts";
import { explainCliStatus, formatDisplayText, formatHookMessage } from "../ledger/explanation.ts";
import { assessFirstUse } from "../ledger/first_use.ts";
import { LedgerStore } from "../ledger/records/store.ts";
import { resolveSkill } from "../ledger/resolve_skill.ts";
import {
  resolveSlashCommand,
  resolveToolRequest,
  type SkillRequest,
} from "../ledger/skill_request.ts";
import { limitActionToCapabilities } from "../policy/actions.ts";
import type { Guard, GuardContext } from "./guard.ts";

interface SkillOutcome {
  assessment?: LedgerAssessment;
  /** Why the skill could not be checked. */
  incompleteReason?: string;
  cliFailure?: string;
}

/** Checks each skill that a tool call or a slash command is about to load against the ledger. */
export const checkSkills: Guard = async (context) => {
  const { paths, environment } = context.settings;
  const discovery = await context.host.getSkillDiscovery?.(paths, environment);
  if (discovery === undefined) return [];
  const skills = await listRequestedSkills(context, discovery);
  return Promise.all(
    skills.map(async (skill) =>
      buildSkillCheck(context, skill, await assessRequestedSkill(context, discovery, skill))
    ),
  );
};

async function listRequestedSkills(
  { event }: GuardContext,
  discovery: SkillDiscovery,
): Promise<SkillRequest[]> {
  if (event.kind === "expansion") {
    return resolveSlashCommand(discovery, event.commandName, event.text);
  }
  if (event.kind !== "tool-call") return [];
  const loads = listOperations(event.tool, "load-skill");
  return (await Promise.all(loads.map(({ name }) => resolveToolRequest(discovery, name.trim()))))
    .flat();
}

async function assessRequestedSkill(
  context: GuardContext,
  discovery: SkillDiscovery,
  { found }: SkillRequest,
): Promise<SkillOutcome> {
  if (found === "hidden") return { assessment: { status: "hidden", riskLevel: "none" } };
  if (found === "absent") {
    const { incompleteReason } = discovery;
    return { assessment: { status: "unmanaged", riskLevel: "none" }, incompleteReason };
  }
  const { settings: { paths, values }, cli } = context;
  const directory = tryRealPath(found.directory) ?? found.directory;
  const [builtinResult, cliOutcome] = await Promise.all([
    values.engine === "cli"
      ? undefined
      : resolveSkill(new LedgerStore(paths), discovery, found.directory, found.name)
        .then((skill) => assessSkill(paths, skill)),
    cli && assessWithCli(cli, directory, context),
  ]);
  const cliFailure = typeof cliOutcome === "string" ? cliOutcome : undefined;
  const cliResult = typeof cliOutcome === "string" ? undefined : cliOutcome;
  if (cliFailure !== undefined && !builtinResult) return { incompleteReason: cliFailure };
  const getRank = (assessment?: LedgerAssessment) =>
    assessment ? RISK_LEVELS.indexOf(assessment.riskLevel) : -1;
  // A skill that agent-sec-cli manages is not unmanaged, whatever it shadows.
  const isManagedByCli = builtinResult?.status === "unmanaged" && cliResult !== undefined &&
    cliResult.status !== "unmanaged";
  const usesCli = isManagedByCli || getRank(cliResult) > getRank(builtinResult);
  const assessment = usesCli ? cliResult : builtinResult;
  const needsScan = values["skillLedger.unmanaged"] === "scan" &&
    assessment?.status === "unmanaged" && assessment.riskLevel !== "none";
  if (!needsScan || builtinResult === undefined) return { assessment, cliFailure };
  const firstUse = await assessFirstUse(paths, directory, context.signal);
  const keepsWarning = assessment.riskLevel === "shadowing" && firstUse.status !== "deny";
  return {
    assessment: keepsWarning ? assessment : firstUse,
    incompleteReason: firstUse.incompleteReason,
    cliFailure,
  };
}

/** Returns the assessment of agent-sec-cli's ledger, or the reason why it gave none. */
async function assessWithCli(
  cli: CliClient,
  directory: string,
  { settings, environment }: GuardContext,
): Promise<LedgerAssessment | string> {
  const cliStatus = await queryCliLedger(cli, directory, settings.paths.home, environment);
  if ("failure" in cliStatus) return cliStatus.failure;
  const { status, isBlocked, message } = cliStatus;
  const metadata = { ledger: "agent-sec-cli" };
  if (!isBlocked && message === undefined && status !== "unmanaged") {
    return { status, riskLevel: "none", metadata };
  }
  return {
    status,
    riskLevel: isBlocked ? "blocked" : status === "unmanaged" ? "unmanaged" : "unapproved",
    metadata,
    explain: (redactText) => explainCliStatus(cliStatus, directory, redactText),
  };
}

async function buildSkillCheck(
  context: GuardContext,
  { name }: SkillRequest,
  { assessment, incompleteReason, cliFailure }: SkillOutcome,
): Promise<CheckResult> {
  const { event, settings: { values, language }, redactor, capabilities } = context;
  const mode = values["skillLedger.mode"];
  const getAction = (chosenMode: typeof mode) =>
    limitActionToCapabilities(getSkillAction(chosenMode, assessment, values), capabilities);
  const action = getAction(mode);
  const source = event.kind === "expansion" ? "user_input" : "tool_input";
  const scan = createScan(assessment ? getAuditFindings(assessment) : [], incompleteReason);
  const check: CheckResult = {
    ...createCheckResult("skill_ledger", source, scan, mode),
    suppressedFindings: assessment?.suppressedFindings,
    action,
    protectAction: getAction(mode === "block" ? mode : "ask"),
    subject: await redactor.formatLabel(name),
    metadata: {
      status: assessment?.status ?? "unchecked",
      ...assessment?.metadata,
      ...cliFailure && { cli_failure: cliFailure },
    },
  };
  if (action === "none" || action === "redact" || !assessment?.explain) return check;
  const redactText = (text: string) => redactor.redactText(text);
  const message = formatHookMessage(
    getDisplayState(assessment),
    await formatDisplayText(name, redactText),
    action,
    await assessment.explain(redactText),
  )[language];
  return action === "warn"
    ? { ...check, userMessage: message, notice: message }
    : { ...check, reason: message };
}

function getSkillAction(
  mode: SettingValues["skillLedger.mode"],
  assessment: LedgerAssessment | undefined,
  values: SettingValues,
): Action {
  if (mode === "observe" || assessment === undefined || assessment.riskLevel === "none") {
    return "none";
  }
  const { status, riskLevel } = assessment;
  if (status === "unmanaged" && values["skillLedger.unmanaged"] !== "ask") {
    return riskLevel === "shadowing" ? "warn" : "none";
  }
  if (mode === "warn") return "warn";
  return riskLevel === "blocked" || (mode === "block" && status !== "unmanaged") ? "block" : "ask";
}
