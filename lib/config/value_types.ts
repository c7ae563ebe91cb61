/** How the values of a setting are parsed and compared. */
export interface ValueType<Value> {
  /** Returns the value of the trimmed `text`, or undefined if it is invalid. */
  parse(text: string): Value | undefined;
  /** The valid values, for messages and the manual. */
  expectedValues: string;
  /** Higher is stricter. Without it, no value tightens another. */
  getStrictness?(value: Value): number;
}

/** Returns a type that accepts `values` and `aliases` in any letter case, with no ordering. */
export function createEnumType<const Value extends string>(
  values: readonly Value[],
  aliases: Record<string, NoInfer<Value>> = {},
): ValueType<Value> {
  return {
    parse(text) {
      const word = text.toLowerCase();
      return Object.hasOwn(aliases, word) ? aliases[word] : values.find((value) => value === word);
    },
    expectedValues: values.join(", "),
  };
}

/** Returns an enum type whose `values` are ordered from the loosest to the strictest. */
export function createOrderedEnumType<const Value extends string>(
  values: readonly Value[],
  aliases?: Record<string, NoInfer<Value>>,
): ValueType<Value> {
  return { ...createEnumType(values, aliases), getStrictness: (value) => values.indexOf(value) };
}

/** Returns a boolean type in which true is stricter. */
export function createBooleanType(
  trueWords: readonly string[],
  falseWords: readonly string[],
): ValueType<boolean> {
  return {
    parse(text) {
      const word = text.toLowerCase();
      return trueWords.includes(word) ? true : falseWords.includes(word) ? false : undefined;
    },
    expectedValues: [...trueWords, ...falseWords].join(", "),
    getStrictness: Number,
  };
}

/** Returns a timeout type, capped at `maxSeconds`. Longer is stricter: fewer checks time out. */
export function createSecondsType(
  precision: "whole" | "fractional",
  maxSeconds: number,
): ValueType<number> {
  return {
    parse(text) {
      const value = Number(text);
      const isValid = precision === "whole" ? Number.isInteger(value) : Number.isFinite(value);
      return isValid && value > 0 ? Math.min(value, maxSeconds) : undefined;
    },
    expectedValues: `${
      precision === "whole" ? "whole " : ""
    }seconds above 0, capped at ${maxSeconds}`,
    getStrictness: Number,
  };
}

export const POSITIVE_INTEGER_TYPE: ValueType<number> = {
  parse: (text) =>
    Number.isSafeInteger(Number(text)) && Number(text) > 0 ? Number(text) : undefined,
  expectedValues: "a whole number above 0",
};

export const DIRECTORY_TYPE: ValueType<string> = {
  parse: (text) => text,
  expectedValues: "a directory",
};
