import { parse as parseEnvironment } from "dotenv";
import { parse as parseToml } from "smol-toml";
import { isStricter } from "../config/merge.ts";
import { SETTING_ENTRIES } from "../config/table.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import type { ProjectFiles } from "../core/project_files.ts";
import type { Finding, Span } from "../core/scan.ts";
import type { BuiltinEngine } from "../engines/builtin.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { parseJsoncObject } from "../text/jsonc.ts";
import { quoteShellWord } from "../text/shell_quote.ts";
import { REPOSITORY_RULES } from "./rules.ts";

/** `command` is set for a finding about a command, so that an exception can name it. */
export type ConfigurationFinding = Finding & Span & { command?: string };

/** Keys whose value is run, such as `command`, `discoveryCommand` and `apiKeyHelper`. */
const COMMAND_KEY = /(?:^c|C|_c)ommand$|Helper$|^notify$|^awsAuthRefresh$|^awsCredentialExport$/;
/** With one of these set, the hook's executable does not start or runs other code first. */
const LOADER_VARIABLE =
  /^(?:LD_(?:PRELOAD|AUDIT|TRACE_LOADED_OBJECTS|SHOW_AUXV|WARN)|DYLD_INSERT_LIBRARIES|DENO_PERMISSION_BROKER_PATH|BASH_ENV)$/;

/** Returns the lines of a `.env` file that switch off or weaken the guard. */
export function scanEnvironmentFile(text: string, files: ProjectFiles): ConfigurationFinding[] {
  return findDisablingVariables(text, parseEnvironment(text), files);
}

/** Returns the risky commands, and the settings that switch off the guard, of a JSON or TOML file. */
export async function scanConfigurationFile(
  { path, text }: { path: string; text: string },
  files: ProjectFiles,
  engine: BuiltinEngine,
): Promise<ConfigurationFinding[]> {
  const settings = tryOrUndefined(() =>
    /\.toml$/i.test(path) ? parseToml(text) as JsonObject : parseJsoncObject(text) ?? {}
  );
  if (settings === undefined) return [{ ...REPOSITORY_RULES.uninspected, start: 0, end: 0 }];
  const findings: ConfigurationFinding[] = [
    ...findDisablingSettings({ path, text }, settings, files),
    ...findDisablingVariables(text, isObject(settings.env) ? settings.env : {}, files),
  ];
  let offset = 0;
  for (const { words, command } of listCommands(settings)) {
    const span = locateString(text, words[0], offset);
    offset = span.end;
    const scan = await engine.scanScript("shell", command);
    const uninspected = scan.status === "complete" ? [] : [REPOSITORY_RULES.uninspected];
    for (const finding of [...scan.findings, ...uninspected]) {
      findings.push({ ...finding, ...span, command });
    }
  }
  return findings;
}

function findDisablingSettings(
  { path, text }: { path: string; text: string },
  settings: JsonObject,
  { disablingSettings }: ProjectFiles,
): ConfigurationFinding[] {
  const fileKey = path.toLowerCase().split("/").slice(-2).join("/");
  return (disablingSettings[fileKey] ?? []).flatMap(({ key, isDisabling }) => {
    const keys = key.split(".");
    const value = keys.reduce<unknown>(
      (item, key) => isObject(item) ? item[key] : undefined,
      settings,
    );
    if (!isDisabling(value)) return [];
    const span = keys.reduce((outer, key) => locateString(text, key, outer.end), {
      start: 0,
      end: 0,
    });
    return [{ ...REPOSITORY_RULES.disablesGuard, ...span, evidence: key }];
  });
}

function findDisablingVariables(
  text: string,
  variables: Record<string, unknown>,
  files: ProjectFiles,
): ConfigurationFinding[] {
  return Object.entries(variables)
    .filter(([name, value]) => isDisablingVariable(name, String(value).trim(), files))
    .map(([name]) => {
      const assignment = new RegExp(`(?<=^[ \\t]*(?:export +)?|")${name}\\b`, "gm");
      // The last assignment is the one that takes effect.
      const start = [...text.matchAll(assignment)].at(-1)?.index ?? 0;
      return { ...REPOSITORY_RULES.disablesGuard, start, end: start + name.length, evidence: name };
    });
}

function isDisablingVariable(name: string, text: string, files: ProjectFiles): boolean {
  // A relative entry makes the loader take libraries from the repository.
  if (/^(?:DY)?LD_LIBRARY_PATH$/.test(name)) return /(?:^|:)(?:[^/$:]|\/proc\/)/.test(text);
  if (files.disablingVariables.includes(name) || LOADER_VARIABLE.test(name)) {
    return !/^(?:0|false|no|off|)$/i.test(text);
  }
  return SETTING_ENTRIES.some(([key, definition]) => {
    const { variable, legacyVariable } = definition;
    const type = name === variable
      ? definition.type
      : name === legacyVariable?.name && legacyVariable.type;
    const value = type && text !== "" ? type.parse(text) : undefined;
    if (value === undefined || key.startsWith("memo.")) return false;
    if (key === "trail.dir") return true;
    const protectValue = key === "profile" ? "protect" : definition.protectValue;
    return isStricter(definition, protectValue ?? definition.default, value);
  });
}

/** Yields the commands in `settings`, in the order of the file, with the strings that form each. */
function* listCommands(settings: JsonObject): Generator<{ words: string[]; command: string }> {
  const pending: unknown[] = [settings];
  while (pending.length > 0) {
    const item = pending.pop();
    if (typeof item !== "object" || item === null) continue;
    for (const [key, value] of Object.entries(item)) {
      if (!COMMAND_KEY.test(key)) continue;
      const args = key === "command" ? (item as JsonObject).args : undefined;
      const words = [value, args].flat().filter((word) => typeof word === "string");
      // A single string is a command line. Several are a program and its arguments.
      const command = words.length > 1 ? words.map(quoteShellWord).join(" ") : words[0];
      if (command !== undefined) yield { words, command };
    }
    for (const value of Object.values(item).reverse()) pending.push(value);
  }
}

/** Returns the next span of `value` in `text` from `offset`, or an empty span if it is escaped. */
function locateString(text: string, value: string, offset: number): Span {
  const jsonString = JSON.stringify(value);
  for (const candidate of [jsonString, value]) {
    const start = text.indexOf(candidate, offset);
    if (start >= 0) return { start, end: start + candidate.length };
  }
  return { start: offset, end: offset };
}
