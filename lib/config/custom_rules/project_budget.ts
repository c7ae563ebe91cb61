// A repository writes its own rules, and a hook that times out fails open. These limits bound the
// time to load and to match them. Nothing else draws on them, so other rules always run in full.

export const MAX_PROJECT_RULE_COUNT = 50;
const MAX_RULE_LENGTH = 2000;
const MAX_EXAMPLE_COUNT = 10;
const MAX_PATTERN_LENGTH = 200;
/** The RE2 instructions in all patterns of one list. A typical pattern has 10 to 50. */
const MAX_INSTRUCTION_COUNT = 2000;
/** Characters times instructions in one scan. */
const MAX_MATCH_WORK = 20_000_000;

/** A decreasing allowance of abstract work units, so that load cannot change a verdict. */
export class Budget {
  #remaining: number;

  constructor(limit: number = MAX_MATCH_WORK) {
    this.#remaining = limit;
  }

  get isExhausted(): boolean {
    return this.#remaining < 0;
  }

  /** Adds enough for every permitted pattern to read `length` characters twice. */
  extendForText(length: number): void {
    this.#remaining += 2 * length * MAX_INSTRUCTION_COUNT;
  }

  /** Deducts `amount`, and returns true if the budget covered it. */
  charge(amount: number): boolean {
    this.#remaining -= amount;
    return !this.isExhausted;
  }
}

export function createInstructionBudget(): Budget {
  return new Budget(MAX_INSTRUCTION_COUNT);
}

/** Throws if a project's `rule` or its `examples` are too large to load quickly. */
export function checkProjectRuleSize(rule: unknown, examples: readonly string[]): void {
  if (JSON.stringify(rule).length > MAX_RULE_LENGTH) {
    throw new Error(`a project's rule may have ${MAX_RULE_LENGTH} characters`);
  }
  if (examples.length > MAX_EXAMPLE_COUNT) {
    throw new Error(`a project's rule may have ${MAX_EXAMPLE_COUNT} examples`);
  }
}

/** Throws if `source`, a project's pattern, could be slow to compile. */
export function checkProjectPattern(source: string): void {
  if (source.length > MAX_PATTERN_LENGTH) {
    throw new Error(`a project's pattern may have ${MAX_PATTERN_LENGTH} characters`);
  }
  // RE2 folds the case of a range one character at a time.
  if (/\(\?[a-zA-Z]*i/.test(source) && /-(?:[^ -~]|\\x\{|\\[^ -~])|\\[pP]/.test(source)) {
    throw new Error("a project's pattern that ignores case may have only ASCII ranges");
  }
}

/** Throws unless `example` is one simple command, whose analysis expands nothing. */
export function checkProjectCommandExample(example: string): void {
  if (/[{}()`$;&|\\\n]/.test(example)) {
    throw new Error("an example of a project's rule must be one command without expansions");
  }
}
