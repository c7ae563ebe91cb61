import type { CheckResult, GuardResult } from "../../core/check.ts";
import type { Language } from "../../core/localized.ts";
import { type Finding, getVerdict } from "../../core/scan.ts";
import { formatFindings, formatSource } from "../../messages/findings.ts";
import { GUARD_MESSAGES } from "../../messages/guards.ts";
import { RESTORE_MESSAGES } from "../../messages/restore.ts";

/** Returns the messages for `check`. `origin` names the file or the call that `findings` are in. */
export function describeFindings(
  findings: Finding[],
  check: CheckResult,
  origin: string | undefined,
  language: Language,
): Partial<GuardResult> {
  const { sensitive, outcomes, findingsNotice, withSubject, sources } = GUARD_MESSAGES[language];
  const { action, source } = check;
  const samples = formatFindings(findings, language);
  const isCredential = getVerdict(findings) === "deny";
  const found = isCredential ? sensitive.credential(samples) : sensitive.personalData(samples);
  if (action === "redact") {
    const { outputMasked, placeholderGuide } = RESTORE_MESSAGES[language];
    return { reason: outputMasked, modelMessage: placeholderGuide(found) };
  }
  const nameOrigin = (text: string) => origin ? withSubject(text, origin) : text;
  const outcome = action === "ask" ? outcomes.callNeedsApproval : outcomes.callBlocked;
  const [location, reason] = source === "user_input"
    ? [sensitive.inPrompt, sensitive.promptBlocked(found, origin ?? sources.user_input)]
    : source === "tool_input"
    ? [sensitive.inInput, sensitive.inputStopped(outcome, found, nameOrigin(sensitive.itsInput))]
    : source === "model_output"
    ? [sensitive.inReply, sensitive.replyBlocked(found)]
    : [sensitive.inOutput, sensitive.outputBlocked(found, nameOrigin(sensitive.itsOutput))];
  if (action !== "warn") return { reason };
  const formatWarning = isCredential ? sensitive.credentialWarning : sensitive.personalDataWarning;
  return {
    userMessage: formatWarning(found, location),
    notice: findingsNotice(samples, formatSource(check, language)),
  };
}
