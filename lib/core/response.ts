import { type Action, getStrictestAction } from "./action.ts";

/** What the guards want done about one request. All text is in the user's language. */
export interface GuardResponse {
  action: Action;
  /** Why the action is `ask`, `redact` or `block`, for both the user and the model. */
  reason?: string;
  /** Text for the user alone. */
  userMessage?: string;
  /** Text for the model alone. */
  modelMessage?: string;
  /** Replaces the whole input of a tool call. It can hold raw values, so it is never stored. */
  updatedInput?: unknown;
  /** With `redact`: what the model reads in place of the event's `output`, in the same structure. */
  updatedOutput?: unknown;
  /** With `block`: the turn ends, instead of continuing without the blocked text. */
  endsTurn?: boolean;
  /** Failures that change no decision, for the hook's stderr. */
  diagnostics?: string[];
}

/** Combines `responses` into one that has the strictest action and that action's reasons. */
export function mergeResponses(responses: readonly GuardResponse[]): GuardResponse {
  const action = getStrictestAction(responses.map((response) => response.action));
  const decisive = responses.filter((response) => response.action === action);
  return {
    action,
    reason: joinDistinctLines(decisive.map((response) => response.reason)),
    userMessage: joinDistinctLines(responses.map((response) => response.userMessage)),
    modelMessage: joinDistinctLines(responses.map((response) => response.modelMessage)),
    updatedOutput: decisive.find((response) => response.updatedOutput !== undefined)?.updatedOutput,
    updatedInput: action === "block"
      ? undefined
      : responses.find((response) => response.updatedInput !== undefined)?.updatedInput,
    endsTurn: responses.some((response) => response.endsTurn),
    diagnostics: [...new Set(responses.flatMap((response) => response.diagnostics ?? []))],
  };
}

/** Joins the distinct, non-empty `texts` with newlines. Returns undefined if there are none. */
export function joinDistinctLines(texts: readonly (string | undefined)[]): string | undefined {
  return [...new Set(texts.filter(Boolean))].join("\n") || undefined;
}
