import type { PathContext } from "../paths/path_context.ts";
import type { ExecutionContext } from "./call.ts";
import { createSymbolicValue } from "./symbolic_values.ts";

/** The state of one shell process. */
export interface Scope {
  context: ExecutionContext;
  /** Each variable is an array of strings. Outer scopes are reached through the prototype. */
  variables: Record<string, readonly string[] | undefined>;
  /** `$0`, `$1` and so on, if they are known. */
  parameters?: readonly string[];
  previousCwd?: string;
  /** `set -e` */
  exitsOnError?: boolean;
  /** `set -u` */
  failsOnUnset?: boolean;
}

export function createRootScope(pathContext: PathContext): Scope {
  const variables = Object.assign(Object.create(null), {
    HOME: [pathContext.home],
    AGENT_SEC_DATA_DIR: pathContext.auditLogDirectory && [pathContext.auditLogDirectory],
    GITHUB_WORKSPACE: [pathContext.project],
    XDG_CACHE_HOME: [`${pathContext.home}/.cache`],
    XDG_CONFIG_HOME: [`${pathContext.home}/.config`],
    TMPDIR: ["/tmp/"],
    RUNNER_TEMP: ["/tmp/runner"],
    SHELL: ["/bin/sh"],
    IFS: [" "],
    USER: [createSymbolicValue("value", "USER")],
  });
  for (const { homeDirectory, commandLine, variables: names } of pathContext.hosts) {
    variables[names.home] = [homeDirectory];
    if (names.project) variables[names.project] = [pathContext.project];
    if (names.executable) variables[names.executable] = [`/usr/bin/${commandLine.programs[0]}`];
  }
  return {
    context: { pathContext, target: "local", cwd: pathContext.workingDirectory },
    variables,
  };
}

/** Returns the scope of a child process, whose assignments do not affect `parent`. */
export function createChildScope(parent: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...parent, variables: Object.create(parent.variables), ...changes };
}
