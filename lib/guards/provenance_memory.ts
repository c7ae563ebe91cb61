import { type GuardResult, isCheckResult } from "../core/check.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { extractDestinations, extractUrlTemplates } from "../provenance/destinations.ts";
import { DestinationMemory } from "../provenance/memory.ts";
import { ProjectTrust } from "../provenance/project_trust.ts";
import { hasUntrustedResult } from "../provenance/untrusted_sources.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { getCallId, hasCallRun } from "./approvals.ts";
import type { GuardContext } from "./guard.ts";
import { listOutputTargets } from "./scan_targets.ts";

/** Bounds the cost for each result. A destination that is missed here can only cause a question. */
const MAX_FAMILIAR_TEXT_LENGTH = 32 * 1024;

/** Stores the destinations that the user's prompt or an untrusted result of this event names. */
export async function rememberDestinations(
  context: GuardContext,
  results: readonly GuardResult[],
): Promise<void> {
  const { event, session, launchDirectory, redactor } = context;
  const expansionFlag = `expanded-${context.ids.run}`;
  if (event.kind === "expansion" && event.text !== "") {
    tryOrUndefined(() => session.claimFlag(expansionFlag));
  }
  if (event.kind === "prompt") {
    // The text that a slash command expands to is its author's, not the user's.
    const { submittedText = "", typedText } = event;
    const isExpanded = session.releaseFlag(expansionFlag) || submittedText.startsWith("/");
    new DestinationMemory(session).addTrusted(
      extractDestinations(isExpanded ? submittedText : typedText),
    );
  }
  const hasInjection = results.filter(isCheckResult).some(({ category, source, scan }) =>
    category === "prompt_scan" && source !== "user_input" && scan.findings.length > 0
  );
  if (hasInjection) await createProjectTrust(context).captureBaseline();
  if (event.kind === "prompt" && hasInjection) {
    await rememberUntrustedText(
      context,
      event.attachedText,
      () => redactor.formatLabel(event.attachedPaths.join(" ")),
    );
  }
  if (event.kind !== "tool-result") return;
  if (hasCallRun(event)) {
    new DestinationMemory(session).trustApproved(getCallId(event.tool, context));
  }
  const [target] = listOutputTargets(context, false);
  if (target === undefined) return;
  const memory = new DestinationMemory(session);
  const output = flattenJson(target.value);
  const callKeys = extractDestinations(
    flattenJson(event.tool.input).slice(0, MAX_FAMILIAR_TEXT_LENGTH),
  );
  if (!hasInjection && !hasUntrustedResult(event.tool, launchDirectory)) {
    memory.addFamiliar([
      ...callKeys,
      ...extractDestinations(output.slice(0, MAX_FAMILIAR_TEXT_LENGTH)),
    ]);
    return;
  }
  memory.addFamiliar(callKeys);
  // An injection may abuse a familiar destination too, such as a paste site.
  const selectKeys = (keys: string[]) =>
    hasInjection ? keys.filter((key) => !callKeys.has(key)) : memory.omitFamiliar(keys);
  await rememberUntrustedText(
    context,
    output,
    () => redactor.formatLabel(target.label),
    selectKeys,
  );
}

/** Stores the destinations in `text` that `selectKeys` keeps, under the label that `getSource` gives. */
export async function rememberUntrustedText(
  context: GuardContext,
  text: string,
  getSource: () => Promise<string | undefined>,
  selectKeys = (keys: string[]) => keys,
): Promise<void> {
  const keys = selectKeys([...extractDestinations(text), ...extractUrlTemplates(text)]);
  if (keys.length === 0) return;
  new DestinationMemory(context.session).addUntrusted(keys, await getSource() ?? "?");
  await createProjectTrust(context).captureBaseline();
}

export function createProjectTrust(context: GuardContext): ProjectTrust {
  return new ProjectTrust(context.session, context.launchDirectory, context);
}
