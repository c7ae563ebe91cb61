import { CONFIG_VARIABLES } from "../config/environment.ts";

/** A host sets one of these for the commands that its agent runs. */
export const AGENT_SHELL_VARIABLES: readonly string[] = [
  "QWEN_CODE",
  "CLAUDECODE",
  "GEMINI_CLI",
  "CODEX_THREAD_ID",
];

/** The variables that the adapters read. */
const HOST_VARIABLES = [
  "QWEN_CODE_SESSION_ID",
  "QWEN_CODE_PROMPT_ID",
  "QWEN_CODE_STARTUP_VERSION",
  "QWEN_CODE_SYSTEM_SETTINGS_PATH",
  "QWEN_CODE_SYSTEM_DEFAULTS_PATH",
  "QWEN_CODE_SAFE_MODE",
  "QWEN_CODE_SIMPLE",
  "QWEN_PROJECT_DIR",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_CONFIG_DIR",
  "GEMINI_CLI_HOME",
  "CODEX_HOME",
];

/** Every variable that the binaries may read. It becomes their `--allow-env` list. */
export const ENVIRONMENT_VARIABLES: readonly string[] = [
  ...CONFIG_VARIABLES,
  ...HOST_VARIABLES,
  ...AGENT_SHELL_VARIABLES,
];
