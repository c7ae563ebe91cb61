import type { ShellRule } from "../types.ts";
import { rules as clouds } from "./clouds.ts";
import { rules as code } from "./code.ts";
import { rules as containers } from "./containers.ts";
import { rules as credentials } from "./credentials.ts";
import { rules as databases } from "./databases.ts";
import { rules as deletion } from "./deletion.ts";
import { rules as disks } from "./disks.ts";
import { rules as execution } from "./execution.ts";
import { rules as git } from "./git.ts";
import { rules as guardCommands } from "./guard_commands.ts";
import { rules as guardFiles } from "./guard_files.ts";
import { rules as hosting } from "./hosting.ts";
import { rules as infrastructure } from "./infrastructure.ts";
import { rules as overwriting } from "./overwriting.ts";
import { rules as packages } from "./packages.ts";
import { rules as permissions } from "./permissions.ts";
import { rules as protections } from "./protections.ts";
import { rules as session } from "./session.ts";
import { rules as system } from "./system.ts";
import { rules as transfer } from "./transfer.ts";
import { rules as tools } from "./tools.ts";

/** The built-in rules, in the order in which findings of equal severity are reported. */
export const SHELL_RULES: readonly ShellRule[] = [
  ...deletion,
  ...overwriting,
  ...permissions,
  ...disks,
  ...system,
  ...protections,
  ...git,
  ...databases,
  ...containers,
  ...infrastructure,
  ...clouds,
  ...hosting,
  ...packages,
  ...execution,
  ...transfer,
  ...credentials,
  ...code,
  ...guardCommands,
  ...guardFiles,
  ...tools,
  ...session,
];

const INDEXES_BY_TRIGGER = new Map<string, number[]>();
for (const [index, { triggers }] of SHELL_RULES.entries()) {
  for (const trigger of triggers) {
    INDEXES_BY_TRIGGER.set(trigger, [...INDEXES_BY_TRIGGER.get(trigger) ?? [], index]);
  }
}

/** Returns the built-in rules that have one of `triggers`, in the order of `SHELL_RULES`. */
export function selectRules(triggers: Iterable<string>): ShellRule[] {
  const indexes = new Set(
    [...triggers].flatMap((trigger) => INDEXES_BY_TRIGGER.get(trigger) ?? []),
  );
  return [...indexes].sort((left, right) => left - right).map((index) => SHELL_RULES[index]);
}
