import type { CheckResult } from "../core/check.ts";
import type { SessionList } from "./session.ts";

export interface Notice {
  kind: "warning" | "unchecked" | "unrecorded";
  text: string;
}

/** What the summary at the end of the turn has to report. */
export const NOTICES: SessionList<Notice> = { name: "notices" };

/** The sources of the injections that have reached the model. */
export const INJECTIONS: SessionList<{ source: string }> = { name: "injections" };

/** The digest of a question, of its tool call and of the facts behind it. */
export interface Question {
  digest: string;
}

export const APPROVED_QUESTIONS: SessionList<Question> = { name: "approved" };

/** This turn's checkpoints of files that a call was about to delete. */
export const DELETION_CHECKPOINTS: SessionList<{ id: string }> = { name: "deletions" };

/** Checks of results that ended a turn and are still in the conversation. */
export const DEFERRED_CHECKS: SessionList<CheckResult> = { name: "held" };

/** Messages for the model from an event whose response the host ignores. */
export const PENDING_CONTEXT: SessionList<{ modelMessage: string }> = { name: "pending-context" };
