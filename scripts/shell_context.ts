import { listHostProtections } from "../lib/hosts/registry.ts";
import type { ShellContext } from "../lib/scanners/shell/scan.ts";

const HOME = "/home/user";

/** The context in which commands are measured: a project under a home, with no workspace. */
export const DEFAULT_SHELL_CONTEXT: ShellContext = {
  home: HOME,
  hosts: listHostProtections({ home: HOME, qwenHome: `${HOME}/.qwen` }, {}),
  stateDirectory: `${HOME}/.qwen/agent-sec`,
};
