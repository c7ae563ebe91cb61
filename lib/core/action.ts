/** What is done about an event, from the mildest to the strictest. There is no "allow". */
export const ACTIONS = ["none", "warn", "ask", "redact", "block"] as const;
export type Action = (typeof ACTIONS)[number];

export function getStrictestAction(actions: readonly Action[]): Action {
  return ACTIONS[actions.reduce((rank, action) => Math.max(rank, ACTIONS.indexOf(action)), 0)];
}

/** Returns true if `action` keeps the original text from its recipient. */
export function isWithholding(action: Action): boolean {
  return action === "redact" || action === "block";
}
