import type { Match, Rule } from "../types.ts";
import { classifyValue, ComplexityLevel } from "./complexity.ts";
import type { ValueConstraint } from "./constraints.ts";
import { isDigitSequence } from "./samples.ts";
import type { Value } from "./read_value.ts";

/** Returns a match if `value` satisfies `constraint` and has at least `minComplexity`. */
export function matchSecretValue(
  rule: Rule,
  value: Pick<Value, "start" | "end" | "text"> | undefined,
  constraint: ValueConstraint,
  minComplexity: ComplexityLevel = ComplexityLevel.plain,
): Match | undefined {
  if (value === undefined || value.text.length < constraint.minLength) return undefined;
  const classification = classifyValue(value.text);
  if (
    classification === undefined ||
    classification.complexity < Math.max(constraint.complexity, minComplexity)
  ) return undefined;
  if (constraint.acceptsValue?.(value.text) === false) return undefined;
  return {
    rule: constraint.type === undefined ? rule : { ...rule, type: constraint.type },
    start: value.start,
    end: value.end,
    isLowConfidence: classification.isLowConfidence ||
      !rule.reportsDigitSequences && isDigitSequence(value.text),
  };
}
