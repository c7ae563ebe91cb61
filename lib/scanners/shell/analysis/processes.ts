import type { Call } from "./call.ts";
import { createSymbolicValue, hasOrigin } from "./symbolic_values.ts";

/** Matches the names that many unrelated processes have, and the patterns that match any name. */
export const COMMON_PROCESS =
  /^(?:\.\*?|\*|node|python3?|java|ruby|bash|zsh|sh|sshd?|systemd|init|launchd|dockerd?|postgres|mysqld|mongod|code|Xorg|WindowServer|tmux)?$/;

const PROCESS_LIST = createSymbolicValue("value", "processes");

/** Returns the output of `call` if it lists or filters processes, and else undefined. */
export function predictProcessOutput(call: Call): string | undefined {
  const { program, stdin } = call;
  const select = (names: string[]) =>
    createSymbolicValue(names.some((name) => COMMON_PROCESS.test(name)) ? "processes" : "value");
  if (/^(?:pgrep|pidof|get-process)$/.test(program)) {
    const isNarrowed = call.hasFlag("-P", "-n", "-o", "-s", "-g", "-t", "-F");
    return select(isNarrowed ? [] : call.getOperands("-u -U --user -d"));
  }
  if (program === "ps") {
    const names = call.getOptionValues("-C");
    return names.length > 0 ? select(names) : PROCESS_LIST;
  }
  if (
    !/^(?:e?grep|rg)$/.test(program) || !(stdin === PROCESS_LIST || hasOrigin(stdin, "processes"))
  ) {
    return undefined;
  }
  // `[n]ode` keeps grep from matching its own command line.
  const [pattern = ""] = call.getOperands().map((operand) => operand.replace(/\[(\w)\]/, "$1"));
  return call.hasFlag("-v") ? stdin : select([pattern]);
}
