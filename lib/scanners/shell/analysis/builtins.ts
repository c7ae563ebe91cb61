import type { Call } from "./call.ts";
import type { Scope } from "./scope.ts";
import { createSymbolicValue, deriveSymbolicValue } from "./symbolic_values.ts";

/**
 * Longer than any real directory path, and short enough that a chain of `cd` calls stays linear.
 */
const MAX_CWD_LENGTH = 300;

/** Updates `scope` with the effects of `call`, if it is a shell builtin. */
export function applyBuiltin(call: Call, scope: Scope, existingPaths: ReadonlySet<string>): void {
  switch (call.program) {
    case "cd":
    case "pushd":
    case "popd":
      return changeDirectory(call, scope, existingPaths);
    case "set":
      scope.exitsOnError ||= call.hasFlag("-e") || call.args.includes("errexit");
      scope.failsOnUnset ||= call.hasFlag("-u") || call.args.includes("nounset");
      if (call.args[0] === "--") scope.parameters = call.args;
      return;
    case "shift":
      scope.parameters = undefined;
      return;
    case "unset":
      for (const name of call.getOperands()) scope.variables[name] = [];
      return;
    case "read":
    case "mapfile":
    case "readarray": {
      const names = call.getOperands("-d -n -N -p -t -u");
      const line = call.stdin?.trim() ?? "";
      const isOneWord = names.length === 1 && /^\S+$/.test(line);
      const value = isOneWord ? line : deriveSymbolicValue(line);
      for (const name of names) scope.variables[name] = [value];
    }
  }
}

function changeDirectory(call: Call, scope: Scope, existingPaths: ReadonlySet<string>): void {
  const { pathContext, cwd: from, cwdIfCdFailed } = scope.context;
  const [rawPath = pathContext.home] = call.getOperands();
  const returnsToPrevious = rawPath === "-" || call.program === "popd";
  const target = returnsToPrevious ? scope.previousCwd ?? from : call.resolvePath(rawPath);
  const cwd = target.length > MAX_CWD_LENGTH ? `/${createSymbolicValue("value")}` : target;
  const isKnownToExist = returnsToPrevious || scope.exitsOnError || existingPaths.has(cwd) ||
    cwd === pathContext.home ||
    cwd.startsWith("/tmp/tmp.");
  scope.previousCwd = from;
  scope.context = {
    ...scope.context,
    cwd,
    cwdIfCdFailed: isKnownToExist ? undefined : cwdIfCdFailed ?? from,
  };
}
