import type { ParameterExpansionPart, ParsedScript, SyntaxNode, Word, WordPart } from "unbash";
import { combineWords, expandAlternatives } from "./braces.ts";
import type { Budget } from "./budget.ts";
import type { Runner } from "./runner.ts";
import type { Scope } from "./scope.ts";
import {
  createSymbolicValue,
  deriveSymbolicValue,
  FIELD_SEPARATOR,
  hasOrigin,
  hasSymbolicValue,
} from "./symbolic_values.ts";

/** The services of the walker that word expansion needs. */
export interface Expander {
  budget: Budget;
  runner: Runner;
  /** Walks the substitution `script`, and returns its output. */
  walkSubstitution(script: ParsedScript | undefined, scope: Scope): string;

  /** Walks the substitutions below `node`, whose own value is not needed. */
  walkChildren(node: SyntaxNode, scope: Scope): void;
}

const MAX_UNCHARGED_LENGTH = 40;

type Text = Pick<Word, "text" | "parts"> & { value?: string };

/** Expands `word` into arguments, with field splitting. */
export function expandFields(word: Word, scope: Scope, expander: Expander): string[] {
  if (word.parts === undefined) return [expandTilde(word.value, word.text, scope)];
  let variants = [""];
  for (const part of word.parts) {
    const suffixes = part.type === "BraceExpansion"
      ? expandAlternatives(expandBraceText(part, scope, expander), expander.budget)
      : [expandPart(part, scope, expander, true)];
    variants = combineWords(variants, suffixes, expander.budget);
  }
  const keepsEmpty = /["']/.test(word.text);
  return variants
    .flatMap((variant) => expandTilde(variant, word.text, scope).split(FIELD_SEPARATOR))
    .filter((field) => field !== "" || keepsEmpty);
}

/** Expands `word` into one string, without field splitting. */
export function expandText(word: Text, scope: Scope, expander: Expander): string {
  const text = word.parts === undefined
    ? word.value ?? word.text
    : expandParts(word.parts, scope, expander).replaceAll(FIELD_SEPARATOR, " ");
  return expandTilde(text, word.text, scope);
}

function expandBraceText(part: Text, scope: Scope, expander: Expander): string {
  return part.parts ? expandParts(part.parts, scope, expander) : part.text.slice(1, -1);
}

function expandTilde(value: string, source: string, { context }: Scope): string {
  if (!value.includes("~") || !/^(?:[~{]|\w+=~)/.test(source)) return value;
  return value.replace(/^(\w+=)?~(\+|[a-z_][\w-]*)?(?=\/|$)/, (_, name = "", user?: string) => {
    if (user === undefined) return name + context.pathContext.home;
    if (user === "+") return name + context.cwd;
    return name + (user === "root" ? "/root" : `/home/${user}`);
  });
}

function expandParts(parts: readonly WordPart[], scope: Scope, expander: Expander): string {
  return parts.map((part) => expandPart(part, scope, expander, false)).join("");
}

function expandPart(
  part: WordPart,
  scope: Scope,
  expander: Expander,
  splitsFields: boolean,
): string {
  const splitFields = (
    text: string,
  ) => (splitsFields ? text.replace(/[ \t\n]+/g, FIELD_SEPARATOR) : text);
  // The parser parses a long expansion again at each level of nesting.
  const isLong = part.text.length > MAX_UNCHARGED_LENGTH &&
    /Expansion|Substitution/.test(part.type);
  if (isLong && !expander.budget.tryCharge(part.text.length)) return createSymbolicValue("value");
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, scope, expander);
    case "SimpleExpansion":
      return splitFields(readVariable(part.text.slice(1), undefined, scope, expander));
    case "ParameterExpansion":
      return splitFields(expandParameter(part, scope, expander));
    case "CommandExpansion":
      return splitFields(expander.walkSubstitution(part.script, scope).trimEnd());
    case "ProcessSubstitution":
      return expander.runner.createPipe(expander.walkSubstitution(part.script, scope));
    case "ArithmeticExpansion":
      expander.walkChildren(part, scope);
      return createSymbolicValue("value");
    case "ExtendedGlob":
      expander.walkChildren(part, scope);
      return "*";
    case "BraceExpansion":
      return `{${expandBraceText(part, scope, expander)}}`;
    default:
      return part.value;
  }
}

function readVariable(
  name: string,
  index: string | undefined,
  scope: Scope,
  { budget, runner }: Expander,
): string {
  const value = getVariableValue(name, index, scope, budget);
  return runner.tracer?.traceVariable(name, value) ?? value;
}

function getVariableValue(
  name: string,
  index: string | undefined,
  scope: Scope,
  budget: Budget,
): string {
  const values = lookUpVariable(name, index, scope);
  if (values === undefined) {
    if (!/^\w+$/.test(name)) return createSymbolicValue("value");
    return createSymbolicValue(scope.failsOnUnset || name === "RANDOM" ? "value" : "unset", name);
  }
  const isWithinBudget = values.every((value) => budget.tryCharge(value.length + 1));
  return isWithinBudget
    ? values.slice(values === scope.parameters ? 1 : 0).join(FIELD_SEPARATOR)
    : createSymbolicValue("value");
}

function lookUpVariable(
  name: string,
  index: string | undefined,
  scope: Scope,
): readonly string[] | undefined {
  if (name === "PWD") return [scope.context.cwd];
  if (name === "OLDPWD" && scope.previousCwd !== undefined) return [scope.previousCwd];
  if (name === "@" || name === "*") return scope.parameters;
  const isParameter = /^\d+$/.test(name);
  const values = isParameter ? scope.parameters : scope.variables[name];
  if (values === undefined || index === "@" || index === "*") return values;
  const position = Number(isParameter ? name : index ?? 0);
  return Number.isNaN(position) ? [createSymbolicValue("value")] : [values[position] ?? ""];
}

function expandParameter(part: ParameterExpansionPart, scope: Scope, expander: Expander): string {
  const { parameter, operation, prefix, index } = part;
  const value = readVariable(parameter, index?.value, scope, expander);
  if (operation === undefined && prefix === undefined && index?.parts === undefined) return value;
  if (operation?.type !== "Default") {
    expander.walkChildren(part, scope);
    if (part.text.startsWith("${#")) return createSymbolicValue("value");
    if (index?.value === "*" || operation?.type === "Remove" && operation.operand.text === "/") {
      return value;
    }
    return hasOrigin(value, "unset") ? value : deriveSymbolicValue(value);
  }
  const operand = expandText(operation.operand, scope, expander);
  const mayBeUnset = value === createSymbolicValue("unset", parameter) ||
    value === createSymbolicValue("value", parameter);
  if (operation.operator.endsWith("?")) {
    return mayBeUnset || value === "" ? createSymbolicValue("value", parameter) : value;
  }
  if (operation.operator.endsWith("+")) return value === "" ? "" : operand;
  if (value !== "" && !mayBeUnset) return value;
  const fallback = operand === "" && hasSymbolicValue(value)
    ? createSymbolicValue("unset", parameter)
    : operand;
  if (operation.operator.endsWith("=")) scope.variables[parameter] = [fallback];
  return fallback;
}
