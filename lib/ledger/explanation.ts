import { type Language, localize, type Localized } from "../core/localized.ts";
import { LEDGER_MESSAGES, type LedgerMessages } from "../messages/ledger.ts";
import { getCliCommand } from "../platform/executables.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { quoteShellWord } from "../text/shell_quote.ts";
import { truncateText } from "../text/truncate.ts";
import type { ChangedFileScan } from "./changed_file_scan.ts";
import { CHANGE_KINDS } from "./content/inventory.ts";
import { formatVersionId, type SkillFinding } from "./records/record.ts";
import { getReasonCode, type SkillVerification } from "./verification.ts";

const MAX_LISTED_FILES = 5;
const MAX_LISTED_FINDINGS = 3;
const MAX_NAME_LENGTH = 80;
const MAX_REASON_LENGTH = 300;
const MAX_PATH_LENGTH = 1024;
const MAX_CLI_MESSAGE_LENGTH = 800;

/** Returns `text` with its secrets redacted, or undefined if the scan is incomplete. */
export type RedactText = (text: string) => Promise<string | undefined>;

/** Why a skill needs approval, and the commands with which the user can resolve that. */
export interface Explanation {
  problem: Localized;
  remedy: Localized;
}

type FormatCommand = (subcommand: string) => string;

/** Explains a `verification` whose risk level is not `none`. */
export async function explainVerification(
  verification: SkillVerification,
  redactText: RedactText,
  changedFileScan?: ChangedFileScan,
): Promise<Explanation> {
  const { skill, status, record } = verification;
  const reason = verification.reason &&
    await formatDisplayText(verification.reason, redactText, MAX_REASON_LENGTH);
  const formatCommand = await createCommandFormatter(getCliCommand(), skill.path, redactText);
  if (getReasonCode(verification) === "user_block") return explainBlock(formatCommand);
  if (status === "tampered") {
    const problem = localizeMessage((messages) => messages.tampered(reason!));
    return { problem, remedy: formatReviewRemedy(formatCommand, "audit") };
  }
  if (status === "drifted") {
    const problem = await describeDrift({ ...verification, reason }, redactText, changedFileScan);
    return { problem, remedy: formatReviewRemedy(formatCommand, "diff") };
  }
  if (status === "deny") {
    const findings = await describeFindings(verification.findings, redactText);
    const problem = localizeMessage((messages, language) =>
      messages.denied(formatVersionId(record!), findings[language])
    );
    return { problem, remedy: formatReviewRemedy(formatCommand, "show") };
  }
  return explainUnscanned(formatCommand, skill.shadowsManagedSkill);
}

/** Explains the `findings` of the first-use scan of the unmanaged skill at `path`. */
export async function explainFirstUse(
  path: string,
  findings: SkillFinding[],
  redactText: RedactText,
): Promise<Explanation> {
  const findingList = await describeFindings(findings, redactText);
  const formatCommand = await createCommandFormatter(getCliCommand(), path, redactText);
  return {
    problem: localizeMessage(({ firstUseDenied }, language) =>
      firstUseDenied(findingList[language])
    ),
    remedy: formatReviewRemedy(formatCommand, "scan"),
  };
}

/** Explains a status from agent-sec-cli, which sends no text for a blocked or unmanaged skill. */
export async function explainCliStatus(
  { status, isBlocked, message }: { status: string; isBlocked: boolean; message?: string },
  path: string,
  redactText: RedactText,
): Promise<Explanation> {
  const formatCommand = await createCommandFormatter("agent-sec-cli", path, redactText);
  if (isBlocked) return explainBlock(formatCommand);
  if (message === undefined) return explainUnscanned(formatCommand);
  const displayText = await formatDisplayText(message, redactText, MAX_CLI_MESSAGE_LENGTH);
  // Its `decide` applies to the last scanned version, which only for `deny` is the current content.
  return {
    problem: localize(() => displayText),
    remedy: formatReviewRemedy(formatCommand, status === "deny" ? "show" : "scan"),
  };
}

/** Formats the complete message for the skill `name`, including the outcome of `action`. */
export function formatHookMessage(
  state: string,
  name: string,
  action: keyof LedgerMessages["outcomes"],
  { problem, remedy }: Explanation,
): Localized {
  return localizeMessage(({ outcomes, sentenceSeparator }, language) =>
    `Skill Ledger [${state}] for '${name}': ${problem[language]}${sentenceSeparator}` +
    `${outcomes[action]}\n${remedy[language]}`
  );
}

/** Redacts, escapes and truncates untrusted `text` for use in a message. */
export async function formatDisplayText(
  text: string,
  redactText: RedactText,
  maxLength = MAX_NAME_LENGTH,
): Promise<string> {
  return truncateText(escapeControlCharacters(await redactText(text) ?? "?"), maxLength);
}

function localizeMessage(
  format: (messages: LedgerMessages, language: Language) => string,
): Localized {
  return localize((language) => format(LEDGER_MESSAGES[language], language));
}

async function createCommandFormatter(
  program: string,
  path: string,
  redactText: RedactText,
): Promise<FormatCommand> {
  const directory = quoteShellWord(await formatDisplayText(path, redactText, MAX_PATH_LENGTH));
  return (subcommand) => `${program} skill-ledger ${subcommand} ${directory}`;
}

function explainBlock(formatCommand: FormatCommand): Explanation {
  return {
    problem: localizeMessage(({ blocked }) => blocked),
    remedy: localizeMessage(({ unblockRemedy }) =>
      unblockRemedy(`${formatCommand("decide")} --clear`)
    ),
  };
}

function explainUnscanned(formatCommand: FormatCommand, isShadowing = false): Explanation {
  return {
    problem: localizeMessage((messages) =>
      isShadowing ? messages.shadowsManagedSkill : messages.neverScanned
    ),
    remedy: localizeMessage(({ scanRemedy }) => scanRemedy(formatCommand("scan"))),
  };
}

function formatReviewRemedy(formatCommand: FormatCommand, subcommand: string): Localized {
  return localizeMessage(({ reviewRemedy }) =>
    reviewRemedy(formatCommand(subcommand), `${formatCommand("decide")} --action allow`)
  );
}

async function describeDrift(
  { record, drift, reason }: SkillVerification,
  redactText: RedactText,
  changedFileScan?: ChangedFileScan,
): Promise<Localized> {
  const clauses = reason === undefined ? [] : [localize(() => reason)];
  for (const kind of CHANGE_KINDS) {
    const paths = drift?.changes[kind] ?? [];
    if (paths.length === 0) continue;
    const names = await Promise.all(
      paths.slice(0, MAX_LISTED_FILES)
        .map(async (path) => `"${await formatDisplayText(path, redactText)}"`),
    );
    clauses.push(localizeMessage((messages) => {
      const list = appendOmittedCount(names, paths.length, messages).join(messages.listSeparator);
      return `${messages.changeKinds[kind]} ${list}`;
    }));
  }
  const { findings = [], unscannedFileCount = 0 } = changedFileScan ?? {};
  const findingList = await describeFindings(findings, redactText);
  return localizeMessage((messages, language) => {
    const changes = clauses.map((clause) => clause[language]).join(messages.clauseSeparator);
    return [
      messages.drifted(formatVersionId(record!), changes),
      ...findings.length > 0 ? [messages.newFindings(findingList[language])] : [],
      ...unscannedFileCount > 0 ? [messages.unscannedFiles(unscannedFileCount)] : [],
    ].join(messages.sentenceSeparator);
  });
}

/** Lists the most severe of `findings`. */
async function describeFindings(
  findings: SkillFinding[],
  redactText: RedactText,
): Promise<Localized> {
  const listedFindings = ["deny", "warn"]
    .flatMap((level) => findings.filter(({ severity }) => severity === level))
    .slice(0, MAX_LISTED_FINDINGS);
  const fileNames = await Promise.all(
    listedFindings.map(({ file }) => file && formatDisplayText(file, redactText)),
  );
  return localizeMessage((messages, language) => {
    const items = listedFindings.map(({ rule, summary }, index) =>
      messages.finding(rule, summary[language], fileNames[index])
    );
    return appendOmittedCount(items, findings.length, messages).join(messages.clauseSeparator);
  });
}

function appendOmittedCount(
  items: string[],
  totalCount: number,
  messages: LedgerMessages,
): string[] {
  const omittedCount = totalCount - items.length;
  return omittedCount > 0 ? [...items, messages.moreItems(omittedCount)] : items;
}
