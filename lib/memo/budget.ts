export interface Budget {
  lines: number;
  bytes: number;
}

/** The limit of the session context. Some hosts replace over 10,000 characters with a preview. */
export const CONTEXT_BUDGET: Budget = { lines: 80, bytes: 8 * 1024 };

/** Returns `budget` minus the size of `lines`. Either field may become negative. */
export function subtractLines(budget: Budget, lines: string[]): Budget {
  const bytes = new TextEncoder().encode(`${lines.join("\n")}\n`).length;
  return { lines: budget.lines - lines.length, bytes: budget.bytes - bytes };
}

export function isBudgetExceeded({ lines, bytes }: Budget): boolean {
  return lines < 0 || bytes < 0;
}
