import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { getErrorMessage } from "../core/errors.ts";

/** Describes why `text` failed with `error`, by line number: a parser's message quotes the file. */
export function describeConfigError(text: string | undefined, error: unknown): string {
  if (error instanceof RangeError) return "it nests too deeply";
  if (!(error instanceof SyntaxError) || text === undefined) return getErrorMessage(error);
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { allowTrailingComma: true });
  } catch (nestingError) {
    return describeConfigError(text, nestingError);
  }
  if (errors.length === 0) return "it is not valid JSONC";
  const lineNumber = text.slice(0, errors[0].offset).split("\n").length;
  const words = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  return `${words} on line ${lineNumber}`;
}
