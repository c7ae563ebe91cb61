import { dirname } from "pathe";
import type { Settings } from "../../config/table.ts";
import { createNote, createSuccess, type Diagnostic } from "../../core/diagnostic.ts";
import { POLICY_MESSAGES } from "../../messages/policy.ts";
import { getCliCommand } from "../../platform/executables.ts";
import { tryOrUndefined } from "../../platform/files.ts";
import { readProjectGrants } from "../../policy/project_grants.ts";
import { summarizeSystemPolicy } from "../policy_summary.ts";

/** Reports the administrator's policy, and whether the project's shared exceptions apply. */
export function diagnosePolicy(settings: Settings): Diagnostic[] {
  const { paths, language } = settings;
  const messages = POLICY_MESSAGES[language];
  const diagnostics: Diagnostic[] = [];
  const policy = summarizeSystemPolicy(settings);
  if (policy) {
    diagnostics.push(createSuccess("policy", policy.lines.join("\n")));
    const path = [paths.systemConfig, dirname(paths.systemConfig)].find(isWritableByUsers);
    if (path) {
      diagnostics.push(
        createNote("policy", messages.insecurePolicy(path), messages.insecurePolicyFix),
      );
    }
  }
  const { status } = readProjectGrants(paths);
  const text = messages.grants[status](paths.projectConfig);
  if (status === "trusted") diagnostics.push(createSuccess("trust", text));
  // `changed` is one of the settings' problems.
  if (status === "untrusted") {
    diagnostics.push(createNote("trust", text, messages.reviewGrants(getCliCommand())));
  }
  return diagnostics;
}

function isWritableByUsers(path: string): boolean {
  if (Deno.build.os === "windows") return false;
  const info = tryOrUndefined(() => Deno.statSync(path));
  return info !== undefined && (info.uid !== 0 || (info.mode! & 0o022) !== 0);
}
