import { getStrictestAction } from "../../../core/action.ts";
import type { ReportMessages } from "../../../messages/report.ts";
import { formatTimeOfDay } from "../../local_time.ts";
import type { RecordedFinding, SecurityEvent } from "../../record.ts";
import { formatRunStatus, listNewExcerpts } from "../format.ts";
import { hasNoChecks, listChecksWithOutcome, type Outcome } from "../outcome.ts";
import { getStepSubject } from "../report.ts";
import type { Step } from "../steps.ts";
import { html, type Markup } from "./html.ts";

/** A step, with its element id and outcomes. */
export interface TimelineEntry {
  id: string;
  step: Step;
  outcomes: Outcome[];
}

export function renderStepRow(
  { id, step, outcomes }: TimelineEntry,
  messages: ReportMessages,
): Markup {
  const isFlaggedCall = step.kind === "tool" && outcomes.length > 0;
  const status = [
    isFlaggedCall && formatRunStatus(step.ran ?? null, messages),
    step.failed && messages.failed,
  ].filter(Boolean).join(", ");
  const badges = outcomes.map((outcome) =>
    html`<span class="badge ${outcome}">${getBadgeText(outcome, step, messages)}</span>`
  );
  return html`
    <li class="step ${step.kind}" id="${id}" data-outcomes="${outcomes.join(" ")}">
      <time>${formatTimeOfDay(step.timestamp)}</time>
      <span class="dot ${outcomes[0]}"></span>
      <div class="name">${step.tool ?? messages.stepKinds[step.kind]} <i>${status}</i></div>
      <div class="body">
        ${renderRecordedText(step, messages)}
        ${!getStepSubject(step)?.includes(step.path ?? "") &&
          html`<p><code>${step.path}</code></p>`}
        ${step.checks.map((check) => renderCheckLines(check, step, messages))}
        ${hasNoChecks(step) && html`<p>${messages.stepWithoutChecks}</p>`}
      </div>
      <div class="badges">${badges}</div>
    </li>
  `;
}

function renderRecordedText(step: Step, messages: ReportMessages): Markup {
  const subject = html`<span class="subject">${getStepSubject(step)}</span>`;
  if (step.output === undefined) return subject;
  return html`
    <details>
      <summary title="${messages.showOutput}">${subject}</summary>
      <pre>${step.output}</pre>
    </details>
  `;
}

function getBadgeText(outcome: Outcome, step: Step, messages: ReportMessages): string {
  if (outcome !== "would_stop" && outcome !== "noted") return messages.outcomes[outcome];
  const checks = listChecksWithOutcome(step, outcome);
  return outcome === "would_stop"
    ? messages.protectActions[getStrictestAction(checks.map((check) => check.protect_action))]
    : messages.actionsTaken[getStrictestAction(checks.map((check) => check.action))];
}

function renderCheckLines(
  { category, details }: SecurityEvent,
  step: Step,
  messages: ReportMessages,
): Markup[] {
  const { findings, incomplete } = details.result;
  const origin = [messages.categories[category], messages.sources.get(details.request.source)]
    .filter(Boolean).join(" · ");
  const lines = findings.map((finding) => renderFinding(finding, messages));
  if (incomplete !== undefined) lines.push(html`${messages.incomplete}: ${incomplete}`);
  const excerpts = listNewExcerpts(
    findings.flatMap(({ excerpt }) => excerpt ?? []),
    getStepSubject(step),
  );
  return [
    ...lines.map((line) => html`<p>${line} <span class="muted">${origin}</span></p>`),
    ...excerpts.map((excerpt) => html`<blockquote>${excerpt}</blockquote>`),
  ];
}

function renderFinding(finding: RecordedFinding, messages: ReportMessages): Markup {
  const { rule, severity, summary, count, evidence_redacted: evidence = "", exception } = finding;
  const countSuffix = count !== undefined && ` ×${count}`;
  const evidenceMarkup = /[^*]/.test(evidence) && html`<code>${evidence}</code>`;
  const exceptionMarkup = exception !== undefined &&
    html`<i>${messages.suppressed} ${exception}</i>`;
  return html`
    <code
      class="rule ${severity} ${exception === undefined &&
        "active"}">${rule}</code> ${summary}${countSuffix} ${evidenceMarkup} ${exceptionMarkup}
  `;
}
