import type { HostProtection } from "../../../core/host_protection.ts";
import type { FileUse } from "../analysis/call.ts";
import { hasSymbolicValue, SYMBOLIC_KEY } from "../analysis/symbolic_values.ts";
import type { ConfigurationFile } from "./files.ts";
import { mayDisableChecks } from "./settings.ts";

const SETTING_VARIABLE =
  /\b(?:AGENT_SEC_\w+|(?:PROMPT_SCANNER|CODE_SCANNER|PII_CHECKER|SKILL_LEDGER|OBSERVABILITY|MEMO)_(?:HOOK_ENABLED|ENABLED|(?:SCAN_)?MODE|TIMEOUT|UNMANAGED|INCLUDE_LOW_CONFIDENCE|MASK_PERSONAL_DATA))\b/;
/** With one of these set, the hook's executable does not start. */
const FATAL_VARIABLE =
  /\b(?:LD_(?:TRACE_LOADED_OBJECTS|SHOW_AUXV|WARN)|DENO_PERMISSION_BROKER_PATH)\b/;
/** Matches a sed script that has a value of a setting variable, or a comment marker. */
const SETTING_VALUE_EDIT =
  /[/|#=:,@](?:[01]|true|false|off|no|observe|debug|warn|ask|block|cli|pass)\b|[/^]#/;

function listHostVariables(hosts: readonly HostProtection[]): string[] {
  return hosts.flatMap(({ variables }) => [...variables.disabling, ...variables.redirecting]);
}

/** Returns true if `text` names a variable that configures agent-sec or disables its hooks. */
export function namesProtectedVariable(text: string, hosts: readonly HostProtection[]): boolean {
  return SETTING_VARIABLE.test(text) || FATAL_VARIABLE.test(text) ||
    listHostVariables(hosts).some((name) =>
      text.includes(name) && new RegExp(`\\b${name}\\b`).test(text)
    );
}

/** Returns true if `word` occurs in the name of a variable that configures agent-sec or a host. */
export function isProtectedNameFragment(word: string, hosts: readonly HostProtection[]): boolean {
  const vocabulary = [SETTING_VARIABLE.source, "PROFILE ENGINE", ...listHostVariables(hosts)]
    .join();
  return word.split("_").every((part) => vocabulary.includes(part));
}

/** Returns the lines of `text`, outside comments, that configure agent-sec or disable checks. */
export function listOverrides(
  text: string,
  file: ConfigurationFile,
  hosts: readonly HostProtection[],
): string[] {
  const activeLines = text
    .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => !line.startsWith("#") && !line.startsWith("//"));
  const overrides = activeLines.filter((line) => namesProtectedVariable(line, hosts));
  const disablesChecks = file.kind === "settings" &&
    mayDisableChecks(activeLines.join("\n"), file.host.settings);
  return disablesChecks ? [...overrides, "checks disabled"] : overrides;
}

/** Returns true if a command's change to `file` sets an override, or has an unknown result. */
export function maySetOverride(
  { action, text }: FileUse,
  file: ConfigurationFile,
  hosts: readonly HostProtection[],
): boolean {
  if (action === "delete" || action === "move" || action === "chmod") return false;
  const isHostFile = file.kind !== "environment";
  if (text === undefined) return isHostFile;
  if (listOverrides(text, file, hosts).length > 0) return true;
  if (action === "edit") return isHostFile || mayEditProtectedVariable(text, hosts);
  // Several appends can build a key that none of them contains.
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const isPartialKey = action === "append" &&
    (file.kind === "settings" ? text !== "" : /^\w+$/.test(lastLine));
  return isPartialKey || (isHostFile && hasSymbolicValue(text) && SYMBOLIC_KEY.test(text));
}

/**
 * Returns true if the sed `script` may change a protected variable without naming it in full.
 * `s/0/1/` and `s/MODE=0/MODE=1/` may, but `s/DEBUG=0/DEBUG=1/` cannot.
 */
function mayEditProtectedVariable(script: string, hosts: readonly HostProtection[]): boolean {
  const names = script.match(/[A-Z][A-Z_]+/g) ?? [];
  const candidates = names.filter((name) => isProtectedNameFragment(name, hosts));
  return candidates.some((name) => name.includes("_")) ||
    (candidates.length === names.length && SETTING_VALUE_EDIT.test(script));
}
