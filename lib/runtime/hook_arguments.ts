import type { Settings } from "../config/table.ts";

const ENABLING_SETTINGS = {
  "prompt-scanner": "promptScanner.enabled",
  "pii-checker": "piiChecker.enabled",
  "code-scanner": "codeScanner.enabled",
  "skill-ledger": "skillLedger.enabled",
  "observability": "observability.enabled",
  "memo": "memo.enabled",
} as const;

export type HookName = keyof typeof ENABLING_SETTINGS;

const HOOK_NAMES = Object.keys(ENABLING_SETTINGS) as HookName[];

/** The parsed command line `agent-sec-hook [--host ID] [HOOK [FLAG...]]`. */
export interface HookArguments {
  hooks: HookName[];
  flags: readonly string[];
  /** Whether the observation goes to agent-sec-cli: not at all, besides the audit log, or alone. */
  forwarding: "none" | "also" | "only";
}

/** Without a name, all hooks but Memo are selected. Throws if the name is unknown. */
export function parseHookArguments(args: readonly string[]): HookArguments {
  const [name, ...flags] = args[0] === "--host" ? args.slice(2) : args;
  const hooks = HOOK_NAMES.filter((hook) => name === undefined ? hook !== "memo" : hook === name);
  if (hooks.length === 0) throw new Error(`unknown hook; use one of ${HOOK_NAMES.join(", ")}`);
  // Forwarding is slow, so the manifest gives it a process that the agent does not wait for.
  if (name !== "observability") return { hooks, flags, forwarding: "none" };
  return { hooks, flags, forwarding: flags.includes("--forward-only") ? "only" : "also" };
}

export function listEnabledHooks({ hooks }: HookArguments, { values }: Settings): HookName[] {
  return hooks.filter((hook) => values[ENABLING_SETTINGS[hook]]);
}
