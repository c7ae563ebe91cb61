import { CLI_PROGRAM as AGENT_SEC_CLI } from "../../lib/engines/cli/programs.ts";
import { PROCESS_CONTROL_PROGRAMS } from "../../lib/platform/subprocess.ts";
import { ENVIRONMENT_VARIABLES } from "../../lib/hosts/variables.ts";
import { GIT_PROGRAM } from "../../lib/workspace/git.ts";
import { IS_WINDOWS } from "../toolchain/paths.ts";

export interface Program {
  name: string;
  entry: string;
  /** For `deno compile` and `deno run` alike. */
  flags: string[];
}

/** These keep the resident server under 120 MB, and make a 1 MB event about 15% slower. */
const SMALL_HEAP_V8_FLAGS = ["--expose-gc", "--max-semi-space-size=1", "--optimize-for-size"];

function getRuntimeFlags(allowedPrograms: readonly string[], v8Flags: string[] = []): string[] {
  return [
    // A pattern is otherwise compiled twice, to bytecode and again when it is used a second time.
    `--v8-flags=${["--no-regexp-tier-up", ...v8Flags].join(",")}`,
    "--no-prompt",
    "--allow-read",
    "--allow-write",
    `--allow-run=${allowedPrograms.join(",")}`,
    `--allow-env=${ENVIRONMENT_VARIABLES.join(",")}`,
  ];
}

export const HOOK_PROGRAM: Program = {
  name: "agent-sec-hook",
  entry: "hooks/main.ts",
  flags: getRuntimeFlags(
    [AGENT_SEC_CLI, GIT_PROGRAM, ...PROCESS_CONTROL_PROGRAMS],
    SMALL_HEAP_V8_FLAGS,
  ),
};

export const CLI_PROGRAM: Program = {
  name: "agent-sec",
  entry: "lib/cli/main.ts",
  // `agent-sec doctor` runs the installed hook through a shell, as the host does.
  flags: getRuntimeFlags([
    AGENT_SEC_CLI,
    GIT_PROGRAM,
    ...PROCESS_CONTROL_PROGRAMS,
    IS_WINDOWS ? "cmd" : "sh",
  ]),
};
