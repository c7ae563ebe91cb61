import { createScan, getIncompleteReason, type Scan } from "../../core/scan.ts";
import type { BuiltinEngine } from "../../engines/builtin.ts";
import { addLineNumbers } from "../../text/line_numbers.ts";
import type { SkillFinding } from "../records/record.ts";
import { scanBehaviour } from "./behaviour.ts";
import { scanCode } from "./code.ts";
import { scanInstructionsForInjections } from "./injection.ts";

/** Returns the `deny` findings of a file that instructs the agent, by the rules for a skill. */
export async function scanInstructions(
  text: string,
  engine: BuiltinEngine,
): Promise<Scan<SkillFinding>> {
  const file = { path: "instructions.md", text };
  const injections = await scanInstructionsForInjections(text);
  const findings = [
    ...addLineNumbers(text, injections.findings),
    ...await scanBehaviour(file),
    ...await scanCode(file, engine),
  ];
  const deniedFindings = findings.filter(({ severity }) => severity === "deny");
  return createScan(deniedFindings, getIncompleteReason(injections));
}
