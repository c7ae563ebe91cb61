import type { Settings } from "../config/table.ts";
import { asNonBlankString, isObject, type JsonObject } from "../core/json.ts";
import { quoteShellWord } from "../text/shell_quote.ts";

const TIMEOUT_SECONDS = 10;
const START_SOURCES = ["startup", "resume", "clear", "compact"];

type MemoEventKind = "start" | "compaction" | "stop";

/** The flags of the `memo` hook for each event that it is registered for. */
export type MemoHookFlags = Partial<Record<MemoEventKind, string[]>>;

/**
 * Whether a host runs a registered hook. `approved` is not conclusive: a host can bind an approval
 * to a private hash of the project's hooks and variables.
 */
export type HookActivation =
  | "active"
  | "approved"
  | "unverified"
  | "unapproved"
  | "rejected"
  | "untrusted"
  | "disabled";

/** How one host's settings register the Memo hooks. */
export interface MemoHostConfig {
  id: string;
  displayName: string;
  eventNames: Partial<Record<MemoEventKind, string>>;
  /** The arguments before `memo`, for a host that its payload does not identify. */
  hookArguments?: string[];
  /** The `source` of the start event of a forked session. Without it, no matcher is set. */
  forkSource?: string;
  /** Further or overriding fields of each hook entry. */
  hookFields?: JsonObject;
  /** True if the host reports context usage at Stop, and accepts text before a compaction. */
  supportsReminders: boolean;
  /** Converts the `timeout` field of a hook entry to seconds. */
  convertTimeout(timeout: number): number;
  /** Returns the files in which the host looks for hooks, the recommended one first. */
  listSettingsFiles(project: string, settings: Settings): string[];
  /** Returns whether the host runs `hook`, which `settingsFile` registers. */
  getActivation(hook: RegisteredHook, settingsFile: string, settings: Settings): HookActivation;
}

/** A command that a settings file registers for one of Memo's events. */
export interface RegisteredHook {
  eventName: string;
  name?: string;
  isEnabled: boolean;
  command: string;
  timeoutSeconds?: number;
  /** The session start sources that its matcher omits. */
  unmatchedSources: string[];
}

/** Returns the settings that make `host` run `executablePath` on each event of `flagsByEvent`. */
export function createSettingsPatch(
  { eventNames, forkSource, hookFields, hookArguments = [] }: MemoHostConfig,
  executablePath: string,
  flagsByEvent: MemoHookFlags,
): JsonObject {
  const groups = Object.entries(flagsByEvent).map(([kind, flags]) => [
    eventNames[kind as MemoEventKind],
    [{
      ...kind === "start" && forkSource && { matcher: [...START_SOURCES, forkSource].join("|") },
      hooks: [{
        type: "command",
        command: [quoteCommandPath(executablePath), ...hookArguments, "memo", ...flags].join(" "),
        timeout: TIMEOUT_SECONDS,
        ...hookFields,
      }],
    }],
  ]);
  return { hooks: Object.fromEntries(groups) };
}

/** Quotes `path` as the first word of a hook command. */
export function quoteCommandPath(path: string): string {
  // Double quotes also work in cmd.exe, which can run hooks on Windows.
  if (!/["$`\\]/.test(path)) return `"${path}"`;
  // Hosts substitute `$NAME` as text before the shell runs, so no name may follow a `$`.
  return quoteShellWord(path).replaceAll("$", () => "$''");
}

/** Returns the commands that `hostSettings` registers for Memo's events. */
export function listRegisteredHooks(
  host: MemoHostConfig,
  hostSettings: JsonObject,
): RegisteredHook[] {
  const events = isObject(hostSettings.hooks) ? hostSettings.hooks : {};
  return Object.entries(host.eventNames).flatMap(([kind, eventName]) =>
    filterObjects(events[eventName]).flatMap(({ matcher, hooks }) =>
      filterObjects(hooks).map(({ command, args, timeout, name, enabled }) => ({
        eventName,
        name: asNonBlankString(name),
        isEnabled: enabled !== false,
        command: [command, args].flat().filter((word) => typeof word === "string").join(" "),
        timeoutSeconds: typeof timeout === "number" ? host.convertTimeout(timeout) : undefined,
        unmatchedSources: kind === "start" ? findUnmatchedSources(matcher) : [],
      }))
    )
  );
}

function filterObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Compares substrings only, because running a repository's regular expression could hang. */
function findUnmatchedSources(matcher: unknown): string[] {
  if (typeof matcher !== "string" || matcher === "" || matcher.includes("*")) return [];
  return START_SOURCES.filter((source) => !matcher.includes(source));
}
