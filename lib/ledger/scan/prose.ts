import { extname } from "pathe";
import type { Finding } from "../../core/scan.ts";
import { BuiltinEngine } from "../../engines/builtin.ts";
import { addLineNumbers } from "../../text/line_numbers.ts";
import type { SkillFinding } from "../records/record.ts";
import { scanBehaviour } from "./behaviour.ts";
import { isProse } from "./code.ts";
import { scanInstructionsForInjections } from "./injection.ts";
import { getLanguageByName } from "./markdown.ts";
import { SKILL_RULES } from "./rules.ts";
import type { SkillText } from "./text_file.ts";

/** Below this confidence only a key name identifies the credential, as in documentation samples. */
const MIN_DENY_CREDENTIAL_CONFIDENCE = 0.93;

/** Scans a file for harmful steps, injections, credentials, and privileges in its frontmatter. */
export async function scanProse(file: SkillText): Promise<SkillFinding[]> {
  const { path, text, fields = {} } = file;
  const injection = await scanInstructionsForInjections(text);
  const sensitive = await new BuiltinEngine().scanSensitive(text);
  // The strings and comments of a program are not addressed to the agent.
  const isSourceCode = getLanguageByName(extname(path).slice(1)) !== undefined;
  const injections = isSourceCode ? injection.findings.map(lowerToWarning) : injection.findings;
  // Personal data, such as the author's address, is no risk to the skill's user.
  const credentials = sensitive.findings.filter(({ category }) => category === "credential")
    .map((finding) =>
      finding.confidence >= MIN_DENY_CREDENTIAL_CONFIDENCE ? finding : lowerToWarning(finding)
    );
  const isComplete = injection.status === "complete" && sensitive.status === "complete";
  return [
    ...injections,
    ...addLineNumbers(text, credentials),
    ...isProse(path) ? await scanBehaviour(file) : [],
    ...isComplete ? [] : [SKILL_RULES.uninspected],
    ...isSet(fields.hooks) ? [SKILL_RULES.hooks] : [],
    ...isSet(fields.allowedTools) ? [SKILL_RULES.tools] : [],
    ...text.includes(".skill-meta") ? [SKILL_RULES.bookkeeping] : [],
  ];
}

function lowerToWarning<F extends Finding>(finding: F): F {
  return { ...finding, severity: "warn" };
}

function isSet(value: unknown): boolean {
  return value !== undefined && value !== null && !(Array.isArray(value) && value.length === 0);
}
