import { localize, type Localized } from "../core/localized.ts";
import { POLICY_MESSAGES } from "../messages/policy.ts";
import type { Settings } from "../config/table.ts";
import { pathExists } from "../platform/files.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { readProjectGrants } from "../policy/project_grants.ts";

/** Returns the problems of the settings, the custom rules and the exceptions. */
export async function listSettingsProblems(settings: Settings): Promise<Localized[]> {
  return [
    ...settings.problems,
    ...await listCustomRuleProblems(settings),
    ...listExceptionProblems(settings),
    ...listGrantProblems(settings),
  ];
}

function listGrantProblems({ paths }: Settings): Localized[] {
  if (!pathExists(paths.projectConfig)) return [];
  const { status, problems } = readProjectGrants(
    paths,
  );
  // A file that was never trusted is no problem, or a repository could nag the user into it.
  if (status !== "changed") return problems;
  return [
    ...problems,
    localize((language) => {
      const { grants, reviewGrants } = POLICY_MESSAGES[language];
      return `${grants.changed(paths.projectConfig)}. ${reviewGrants("agent-sec")}`;
    }),
  ];
}

function listExceptionProblems({ paths }: Settings): Localized[] {
  if (!pathExists(`${paths.stateDirectory}/exceptions.json`)) return [];
  const { problem } = loadExceptions(paths);
  return problem === undefined ? [] : [problem];
}

export async function listCustomRuleProblems({ declaredRules }: Settings): Promise<Localized[]> {
  if (declaredRules === undefined) return [];
  const { loadPatternRules } = await import("../config/custom_rules/patterns.ts");
  const { loadCommandRules } = await import("../config/custom_rules/commands.ts");
  const loaded = await Promise.all([
    loadPatternRules(declaredRules),
    loadCommandRules(declaredRules),
  ]);
  return loaded.flatMap((rules) => rules.problems);
}
