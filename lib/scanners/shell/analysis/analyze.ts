import { translateCode } from "../inline/translate.ts";
import { translateWindowsCode } from "../inline/windows.ts";
import { createPathContext } from "../paths/path_context.ts";
import type { ShellContext } from "../types.ts";
import { Budget } from "./budget.ts";
import { Call } from "./call.ts";
import type { Tracer } from "./runner.ts";
import { createRootScope } from "./scope.ts";
import { replaceMarkers } from "./symbolic_values.ts";
import { Walker } from "./walker.ts";

/** Of a longer source, only the first and last `MAX_LENGTH / 2` characters are analyzed. */
const MAX_LENGTH = 1024 * 1024;

export type SourceLanguage = "shell" | "python" | "node";

export interface Analysis {
  calls: Call[];
  /** The subset of `calls` that inline Python, Node or other code would make. */
  inlineCalls: Call[];
  /** What a shell command would print, with symbolic values for the unknown parts. */
  output: string;
  /** Why `calls` may be incomplete. */
  incompleteReason?: string;
}

/** Returns the calls that `source`, a command or a Python or Node program, would make. */
export function analyzeSource(
  source: string,
  language: SourceLanguage,
  context: ShellContext,
  tracer?: Tracer,
): Analysis {
  const budget = new Budget(source.length);
  const walker = new Walker(budget, context.customWrappers ?? [], tracer);
  // A range is expanded to its first and last value only.
  walker.runner.hasUncertainState = /\{\w+\.\.\w/.test(source);
  let output = "";
  const { calls } = walker.runner;
  const pathContext = createPathContext(context);
  for (const text of listSourceVariants(source, budget)) {
    const scope = createRootScope(pathContext);
    budget.reserveForText(text);
    if (language === "shell") output += walker.walkSource(text, scope);
    else walker.runner.runCall(new Call([language], scope.context, {}, text), scope);
    walker.walkUncalledFunctions();
  }
  // Inline code adds calls while this loop runs, and those may hold more inline code.
  const shellCallCount = calls.length;
  for (const [index, call] of calls.entries()) {
    if (call.code === undefined || call.code.language === "shell") continue;
    if (call.program === "awk" && !/system|\| *"/.test(call.code.text)) continue;
    if (index < shellCallCount) budget.reserveForText(call.code.text);
    else if (!budget.tryCharge(call.code.text.length)) continue;
    const translate = call.code.language === "windows" ? translateWindowsCode : translateCode;
    translate(call, call.code, walker);
  }
  return {
    calls,
    inlineCalls: calls.slice(shellCallCount),
    output,
    incompleteReason: budget.incompleteReason,
  };
}

/**
 * Returns the texts to analyze for `source`. Some shells drop a NUL, and others end the text there.
 */
function listSourceVariants(source: string, budget: Budget): string[] {
  if (source.length > MAX_LENGTH) {
    budget.markIncomplete("the command is longer than 1 MiB, so only its start and end were read");
    const ends = [source.slice(0, MAX_LENGTH / 2), source.slice(-MAX_LENGTH / 2)];
    return ends.flatMap((end) => listSourceVariants(end, budget));
  }
  const text = replaceMarkers(source).replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return text.includes("\0") ? [text.replaceAll("\0", ""), text.replaceAll("\0", "\n")] : [text];
}
