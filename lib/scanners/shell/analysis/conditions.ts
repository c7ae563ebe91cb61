import { forEachChild } from "unbash";
import type * as Syntax from "unbash";
import { matchesSegment } from "../paths/path_context.ts";
import type { Scope } from "./scope.ts";
import { hasSymbolicValue } from "./symbolic_values.ts";
import { type Expander, expandText } from "./words.ts";

/**
 * Returns the children of `node` to walk. In a workspace script, branches that the values in `scope`
 * exclude are omitted. `loopArguments` are the parameters at the start of an enclosing loop.
 */
export function selectBranches(
  node: Syntax.If | Syntax.Case | Syntax.While,
  scope: Scope,
  expander: Expander,
  loopArguments?: readonly string[],
): readonly Syntax.SyntaxNode[] {
  if (scope.context.script === undefined || node.type === "While") {
    const children: Syntax.SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    return children;
  }
  if (node.type === "Case") return selectCaseItems(node, scope, expander, loopArguments);
  const branches: Syntax.SyntaxNode[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const result = evaluateCondition(clause, scope, expander);
    if (result === true) return [...branches, then];
    if (result === undefined) branches.push(clause, then);
  }
  return node.else === undefined ? branches : [...branches, node.else];
}

/** Returns the items of the `case` statement `node` that can run with the values in `scope`. */
function selectCaseItems(
  node: Syntax.Case,
  scope: Scope,
  expander: Expander,
  loopArguments?: readonly string[],
): readonly Syntax.CaseItem[] {
  const subject = expandText(node.word, scope, expander);
  // A loop is walked once, but `case $1` in it is applied to every argument.
  const subjects = loopArguments && /^"?\$\{?1\b/.test(node.word.text) ? loopArguments : [subject];
  const fallsThrough = node.items.some(({ terminator }) => terminator && terminator !== ";;");
  if (fallsThrough || subjects.some(hasSymbolicValue)) return node.items;
  const patternsByItem = node.items.map(({ pattern }) =>
    pattern.map((word) => expandText(word, scope, expander))
  );
  if (patternsByItem.flat().some(hasSymbolicValue)) return node.items;
  const indexes = new Set(subjects.map((value) =>
    // The prefix keeps a leading dot from being treated as that of a hidden file.
    patternsByItem.findIndex((patterns) =>
      patterns.some((pattern) => matchesSegment(`_${pattern}`, `_${value}`))
    )
  ));
  return node.items.filter((_, index) => indexes.has(index));
}

/** Returns the result of `clause` if it is one comparison of known strings, and else undefined. */
function evaluateCondition(
  clause: Syntax.CompoundList,
  scope: Scope,
  expander: Expander,
): boolean | undefined {
  const words = clause.commands.length === 1 ? listTestWords(clause.commands[0].command) : [];
  const values = words.map((word) =>
    typeof word === "string" ? word : expandText(word, scope, expander)
  );
  if (values.some((value) => hasSymbolicValue(value) || /[*?[]/.test(value))) return undefined;
  if (values.length === 2 && /^-[nz]$/.test(values[0])) {
    return (values[1] === "") === (values[0] === "-z");
  }
  if (values.length !== 3 || !/^(?:==?|!=|-eq|-ne)$/.test(values[1])) return undefined;
  return (values[0] === values[2]) === /^(?:==?|-eq)$/.test(values[1]);
}

function listTestWords(node: Syntax.SyntaxNode): (Syntax.Word | string)[] {
  if (node.type === "TestCommand") {
    const { expression } = node;
    if (expression.type === "TestUnary") return [expression.operator, expression.operand];
    return expression.type === "TestBinary"
      ? [expression.left, expression.operator, expression.right]
      : [];
  }
  if (node.type !== "Command" || !/^(?:\[|test)$/.test(node.name?.value ?? "")) return [];
  return node.args.filter((arg): arg is Syntax.Word => arg.type === "Word" && arg.text !== "]");
}
