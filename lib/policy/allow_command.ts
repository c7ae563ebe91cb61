import { getCliCommand } from "../platform/executables.ts";
import { quoteShellWord } from "../text/shell_quote.ts";
import type { Scope } from "./exception_store.ts";

/** The finding to suppress. The first of `path`, `command` and `isValue` that is set is the scope. */
export interface AllowTarget {
  rule: string;
  /** The absolute path of the file. */
  path?: string;
  command?: string;
  /** True for a sensitive value. The command then reads it from standard input. */
  isValue?: boolean;
  /** The scope if no other one can be printed. */
  projectDirectory: string;
}

const MAX_ARGUMENT_LENGTH = 300;

/**
 * Returns the `agent-sec allow` command line that suppresses `target`. A path or command is printed
 * only if `formatLabel`, which redacts, escapes and shortens, leaves it unchanged.
 */
export async function formatAllowCommand(
  { rule, path, command, isValue, projectDirectory }: AllowTarget,
  formatLabel: (text: string) => Promise<string | undefined>,
): Promise<string> {
  const isPrintable = async (text: string) =>
    text.length <= MAX_ARGUMENT_LENGTH && await formatLabel(text) === text;
  if (path !== undefined && await isPrintable(path)) {
    return formatScopedAllowCommand(rule, "path", path);
  }
  if (command !== undefined && await isPrintable(command)) {
    return formatScopedAllowCommand(rule, "command", command);
  }
  if (isValue) return formatScopedAllowCommand(rule, "value", "-");
  return formatScopedAllowCommand(
    rule,
    "project",
    await isPrintable(projectDirectory) ? projectDirectory : ".",
  );
}

/** Returns the `agent-sec allow` command line for `argument`, which must contain no secret. */
export function formatScopedAllowCommand(rule: string, scope: Scope, argument: string): string {
  const flags = scope === "command" && argument.includes("*") ? ["--force"] : [];
  const words = ["allow", rule, `--${scope}`, argument, ...flags, "--reason", "reviewed"];
  return `${getCliCommand()} ${words.map(quoteShellWord).join(" ")}`;
}
