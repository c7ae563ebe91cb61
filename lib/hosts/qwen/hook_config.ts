import { VERSION } from "../../core/version.ts";
import { CLI_PROGRAM } from "../../engines/cli/programs.ts";
import { LOADER_VARIABLES } from "../../platform/subprocess.ts";
import type { HookConfigVariant } from "../adapter.ts";
import { getHookTimeoutMs, HOOKED_EVENTS, type HookedEvent } from "./event_names.ts";
import { EXTENSION_NAME } from "./installation.ts";

export interface CommandHook {
  type: "command";
  name: string;
  command: string;
  shell?: "powershell";
  async?: true;
  timeout: number;
  env: Record<string, string>;
}

export interface Manifest {
  name: string;
  version: string;
  description: string;
  hooks: Record<string, { hooks: CommandHook[] }[]>;
}

/** The events that have no observability record to send to agent-sec-cli. */
const NOT_FORWARDED: readonly HookedEvent[] = [
  "UserPromptExpansion",
  "PostToolBatch",
  "SubagentStop",
  "InstructionsLoaded",
];

/** Overrides the variables with which a project's .env could inject code or crash the hook. */
const PINNED_ENVIRONMENT = {
  ...Object.fromEntries(LOADER_VARIABLES.map((name) => [name, ""])),
  BASH_ENV: "",
  SHELLOPTS: "",
  BASHOPTS: "",
  // The guard's command looks for exported functions with `compgen`, so that must be the builtin.
  "BASH_FUNC_compgen%%": "",
  "__BASH_FUNC<compgen>()": "",
  GCONV_PATH: "",
  NODE_OPTIONS: "",
  // Blank would put a cache file into the project. The programs need no cache at all.
  DENO_DIR: "/dev/null",
  // Deno exits at once when one of these is blank, so they get its defaults instead.
  DENO_V8_FLAGS: "--no-expose-gc",
  DENO_TOKIO_EVENT_INTERVAL: "61",
  DENO_TOKIO_GLOBAL_QUEUE_INTERVAL: "31",
  DENO_TOKIO_MAX_IO_EVENTS_PER_TICK: "1024",
};

const HOOK = '"${extensionPath}/bin/agent-sec-hook"';

const CLIENT = '"${extensionPath}/bin/agent-sec-client"';

// Sourcing the client saves starting a second bash, but is safe only in a bash that has inherited
// no function. The hook runs by itself where /bin/bash is missing.
const IS_PLAIN_BASH = "{ compgen -b . && ! compgen -A function; } >/dev/null 2>&1";
const GUARD_COMMAND = `${IS_PLAIN_BASH} && . ${CLIENT}; ${CLIENT} || ${HOOK}`;

const UNBUILT_MESSAGE = "agent-sec is not built yet, so it checked nothing. " +
  "To complete the install, run: bash '${extensionPath}/scripts/deploy.sh'";
const PRINT_UNBUILT_MESSAGE = `echo ${
  JSON.stringify(JSON.stringify({ systemMessage: UNBUILT_MESSAGE }))
}`;

const GUARD: Record<HookConfigVariant, Pick<CommandHook, "command" | "shell">> = {
  posix: { command: GUARD_COMMAND },
  // The host escapes quotes in a way that cmd cannot read, and a path may contain a space.
  windows: { command: "& '${extensionPath}/bin/agent-sec-hook.exe'", shell: "powershell" },
  source: { command: `[ -x ${HOOK} ] && { ${GUARD_COMMAND}; exit; }; ${PRINT_UNBUILT_MESSAGE}` },
};

// `command -v` avoids starting a second runtime per event when agent-sec-cli is absent.
// stderr is discarded because the host would pass the runtime's own messages to the model.
const FORWARD =
  `command -v ${CLI_PROGRAM} >/dev/null && exec ${HOOK} observability --forward-only 2>/dev/null`;
const FORWARDER: Record<HookConfigVariant, string | undefined> = {
  posix: `${FORWARD}; echo '{}'`,
  // agent-sec-cli does not exist for Windows.
  windows: undefined,
  source: `[ -x ${HOOK} ] && ${FORWARD}; echo '{}'`,
};

function createHooks(variant: HookConfigVariant, event: HookedEvent): CommandHook[] {
  const timeout = getHookTimeoutMs(event);
  const createHook = (name: string, invocation: Pick<CommandHook, "command" | "shell" | "async">) =>
    ({ type: "command", name, ...invocation, timeout, env: PINNED_ENVIRONMENT }) as const;
  const command = NOT_FORWARDED.includes(event) ? undefined : FORWARDER[variant];
  return [
    createHook(EXTENSION_NAME, GUARD[variant]),
    ...(command ? [createHook(`${EXTENSION_NAME}-forward`, { command, async: true })] : []),
  ];
}

/** Returns the content of `qwen-extension.json`. */
export function createManifest(variant: HookConfigVariant): Manifest {
  return {
    name: EXTENSION_NAME,
    version: VERSION,
    description:
      "Guards the agent against injected prompts, leaks, risky commands and altered skills",
    hooks: Object.fromEntries(
      (Object.keys(HOOKED_EVENTS) as HookedEvent[]).map((
        event,
      ) => [event, [{ hooks: createHooks(variant, event) }]]),
    ),
  };
}
