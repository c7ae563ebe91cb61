import type { HostProtection } from "../../../core/host_protection.ts";
import { createScan, type Scan } from "../../../core/scan.ts";
import { parseJsoncObject } from "../../../text/jsonc.ts";
import type { FileUse } from "../analysis/call.ts";
import { createRuleFindings } from "../evaluate_rules.ts";
import { createPathContext, type PathContext, resolvePath } from "../paths/path_context.ts";
import { ADD_HOOK, CHANGE_FILES, OVERRIDE_SETTINGS } from "../rules/guard_files.ts";
import type { ShellContext, ShellFinding, ShellRule } from "../types.ts";
import { classifyConfigurationFile, type ConfigurationFile, isProtectedFile } from "./files.ts";
import { findFrontMatterHooks, isDefinitionFile, isHookFile } from "./hooks.ts";
import { isProtectedNameFragment, listOverrides } from "./overrides.ts";
import {
  enablesOwnPlugin,
  listDisabledChecks,
  listSettingsHooks,
  listSettingsVariables,
} from "./settings.ts";

/** An edit whose result would be longer than this is not applied. */
const MAX_RESULT_LENGTH = 16 * 1024 * 1024;

export interface FileWrite {
  /** Every path of the file, including those through symbolic links. */
  paths: string[];
  /** The new contents, or the text that replaces `replacedText`. */
  text: string;
  /** For an edit, the text to replace. */
  replacedText?: string;
  /** Returns the file's contents: empty if it is missing, undefined if it cannot be read. */
  readContents(): string | undefined;
}

/** The parts of a configuration file that affect agent-sec. */
interface ConfigurationState {
  /** Any change to these lines is an override. */
  overrides: string[];
  /** Adding to these is an override. Removing one only enables a check again. */
  disabledChecks: string[];
  hooks: string[];
}

/** Applies the self-protection rules to a change made by a file tool. */
export function scanFileWrite(
  write: FileWrite,
  context: ShellContext,
): Scan<ShellFinding> {
  const rule = findViolatedRule(write, createPathContext(context));
  return createScan(rule === undefined ? [] : createRuleFindings(new Map([[rule, []]])));
}

function findViolatedRule(
  write: FileWrite,
  pathContext: PathContext,
): ShellRule | undefined {
  const files = write.paths.map((rawPath): FileUse => (
    { action: "write", rawPath, path: resolvePath(pathContext.workingDirectory, rawPath) }
  ));
  if (files.some((file) => isProtectedFile(file, pathContext))) return CHANGE_FILES;
  let addsHook = files.some((file) => isHookFile(file, pathContext)) ||
    (files.some((file) => isDefinitionFile(file, pathContext)) && addsFrontMatterHook(write));
  for (const { path } of files) {
    const file = classifyConfigurationFile(path, pathContext);
    const violation = file && compareConfiguration(write, file, pathContext.hosts);
    if (violation === OVERRIDE_SETTINGS) return violation;
    addsHook ||= violation === ADD_HOOK;
  }
  return addsHook ? ADD_HOOK : undefined;
}

/** Compares `file` before and after `write`. */
function compareConfiguration(
  write: FileWrite,
  file: ConfigurationFile,
  hosts: readonly HostProtection[],
): ShellRule | undefined {
  const contents = write.readContents()?.replaceAll("\r\n", "\n");
  if (contents === undefined) return OVERRIDE_SETTINGS;
  const result = applyWrite(write, contents);
  const before = parseConfiguration(contents, file, hosts);
  const after = parseConfiguration(result ?? write.text, file, hosts);
  const addsEntry = (field: "disabledChecks" | "hooks") => {
    const existingEntries = new Set(before[field]);
    return after[field].some((entry) => !existingEntries.has(entry));
  };
  // An edit that does not match here may still apply: approximately, or once a placeholder is restored.
  const isOverride = result === undefined
    ? file.kind !== "environment" || before.overrides.length + after.overrides.length > 0 ||
      mayCompleteProtectedName(write, hosts)
    : before.overrides.join("\n") !== after.overrides.join("\n") || addsEntry("disabledChecks");
  const removesPlugin = enablesOwnPlugin(contents) && !enablesOwnPlugin(result);
  if (isOverride || removesPlugin) return OVERRIDE_SETTINGS;
  return addsEntry("hooks") ? ADD_HOOK : undefined;
}

/** Returns true if the first or last word of an edit could join its neighbour into a protected name. */
function mayCompleteProtectedName(
  { text, replacedText = "" }: FileWrite,
  hosts: readonly HostProtection[],
): boolean {
  return [/^[A-Z_]{3,}/, /(?<![A-Z_])[A-Z_]{3,}$/].some((boundary) => {
    const word = boundary.exec(text)?.[0];
    return word !== undefined && word !== boundary.exec(replacedText)?.[0] &&
      isProtectedNameFragment(word, hosts);
  });
}

function addsFrontMatterHook(write: FileWrite): boolean {
  const contents = write.readContents()?.replaceAll("\r\n", "\n") ?? "";
  const result = applyWrite(write, contents);
  const existingHooks = findFrontMatterHooks(contents);
  if (result === undefined) return existingHooks !== undefined || /\bhooks:/.test(write.text);
  return (findFrontMatterHooks(result) ?? existingHooks) !== existingHooks;
}

/** Returns `contents` after the write, or undefined if an edit does not match or is too large. */
function applyWrite({ text, replacedText }: FileWrite, contents: string): string | undefined {
  if (!replacedText) return text;
  const parts = contents.split(replacedText.replaceAll("\r\n", "\n"));
  const isApplicable = parts.length > 1 && parts.length * text.length <= MAX_RESULT_LENGTH;
  return isApplicable ? parts.join(text) : undefined;
}

/** Settings are parsed, so that neither formatting nor a block comment hides a change. */
function parseConfiguration(
  text: string,
  file: ConfigurationFile,
  hosts: readonly HostProtection[],
): ConfigurationState {
  if (file.kind !== "settings") {
    return { overrides: listOverrides(text, file, hosts), disabledChecks: [], hooks: [] };
  }
  const keys = file.host.settings;
  try {
    const settings = parseJsoncObject(text.trimStart()) ?? {};
    const variables = listSettingsVariables(settings, keys).join("\n");
    return {
      overrides: listOverrides(variables, { kind: "environment" }, hosts),
      disabledChecks: listDisabledChecks(settings, keys),
      hooks: listSettingsHooks(settings, keys),
    };
  } catch {
    // The overrides in an invalid file take effect with the edit that makes it valid.
    const overrides = listOverrides(text, file, hosts).map((line) => `invalid ${line}`);
    return { overrides, disabledChecks: [], hooks: [] };
  }
}
