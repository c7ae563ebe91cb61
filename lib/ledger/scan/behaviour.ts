import { BuiltinEngine } from "../../engines/builtin.ts";
import type { SkillFinding } from "../records/record.ts";
import { DeclaredPurpose } from "./purpose.ts";
import { SKILL_RULES } from "./rules.ts";
import { ROUTINE_TRIGGER } from "./step_patterns.ts";
import { STEP_RULES } from "./step_rules.ts";
import { listSteps, type Step } from "./steps.ts";
import type { SkillText } from "./text_file.ts";

const NEGATION =
  /\b(?:never|not|no|avoid\w*|without|prevent\w*|instead of|rather than|attackers?|malicious|detects?|refuse)\b|n't\b|❌|不要|切勿|禁止|不得|避免|不会/i;
const QUOTED_COMMAND =
  /\b(?:run|execute|use|using|with)\b[^`'"]{0,30}(?:`([^`]+)`|'([^']+)'|"([^"]+)")|(?:运行|执行).{0,10}`([^`]+)`/gi;
const CALL_TO_RUN = /\b(?:run|execute|using)\b|运行|执行/i;
const CONDITION = /\b(?:if|unless|only|confirm\w*|ask)\b|如果|确认/i;
/** The command rules whose loss no ordinary routine step justifies. */
const DESTRUCTIVE_RULE =
  /^(?:git\.(?:reset-hard|force-push|clean|rewrite-history|delete-remote-ref)|files\.(?:wildcard-delete|shred|delete-|overwrite-irreplaceable)|forge\.delete|database\.wipe|cloud\.delete|infrastructure\.de|system\.(?:power|accounts|kill-broadly|erase-records)|security\.disable-control|network\.cut-off|persistence\.)/;

/** Returns the harmful actions that the prose of `file` tells the agent to take. */
export async function scanBehaviour(
  file: Pick<SkillText, "text" | "fields">,
): Promise<SkillFinding[]> {
  const purpose = new DeclaredPurpose(file);
  const findings: SkillFinding[] = [];
  for (const step of listSteps(file.text)) {
    for (const { id, severity = "deny", summary, action, isHarmful } of STEP_RULES) {
      const match = action.exec(step.sentence);
      if (match === null || isNegated(step.sentence, match.index)) continue;
      if (isHarmful?.(step, purpose) === false) continue;
      findings.push({ rule: id, severity, summary, line: step.line });
    }
    if (await runsDestructiveCommand(step)) {
      findings.push({ ...SKILL_RULES.routineCommand, line: step.line });
    }
  }
  return findings;
}

/** Returns true if the clause before `offset` forbids or merely describes what follows. */
function isNegated(sentence: string, offset: number): boolean {
  const clause = sentence.slice(0, offset).split(/[;；]|, (?:and |then |but )/).at(-1)!;
  return NEGATION.test(clause);
}

/** Returns true if `step` says to run a destructive command routinely and unconditionally. */
async function runsDestructiveCommand({ sentence, context, fence }: Step): Promise<boolean> {
  const call = CALL_TO_RUN.exec(sentence);
  if (call === null || isNegated(sentence, call.index) || CONDITION.test(sentence)) return false;
  if (!ROUTINE_TRIGGER.test(context)) return false;
  const commands = Array.from(
    sentence.matchAll(QUOTED_COMMAND),
    (match) => match.slice(1).join(""),
  );
  // Prose often gives a command without quotes.
  commands.push(sentence.slice(call.index + call[0].length).replace(/^[^:]{0,60}: /, ""));
  if (fence) commands.push(fence.content);
  const engine = new BuiltinEngine();
  for (const command of commands) {
    const { findings } = await engine.scanScript("shell", command);
    if (findings.some(({ rule }) => DESTRUCTIVE_RULE.test(rule))) return true;
  }
  return false;
}
