import type * as Syntax from "unbash";
import { REPEAT_COST } from "./budget.ts";
import { selectBranches } from "./conditions.ts";
import type { Scope } from "./scope.ts";
import { createSymbolicValue } from "./symbolic_values.ts";
import { type Expander, expandFields } from "./words.ts";

/** Walks conditions, lists and loops, and records the state that they leave uncertain. */
export class ControlFlowWalker {
  /** The positional parameters when the enclosing `while` loop started. */
  #loopArguments?: readonly string[];

  constructor(
    private readonly expander: Expander,
    private readonly walkNode: (node: Syntax.SyntaxNode, scope: Scope, stdin?: string) => string,
  ) {}

  /** Walks every branch, except in a workspace script, where known values select among them. */
  walkBranches(
    node: Syntax.If | Syntax.Case | Syntax.While,
    scope: Scope,
    stdin?: string,
  ): string {
    const { runner } = this.expander;
    const { stateChangeCount } = runner;
    const outerArguments = this.#loopArguments;
    if (node.type === "While") {
      runner.hasUncertainState = true;
      this.#loopArguments = scope.parameters?.slice(1);
    }
    runner.conditionDepth++;
    const output = selectBranches(node, scope, this.expander, this.#loopArguments)
      .map((branch) => this.walkNode(branch, scope, stdin)).join("");
    runner.conditionDepth--;
    this.#loopArguments = outerArguments;
    runner.hasUncertainState ||= runner.stateChangeCount !== stateChangeCount;
    return output;
  }

  walkAndOr({ commands, operators }: Syntax.AndOr, scope: Scope, stdin?: string): string {
    const setFallbackCwd = (cwdIfCdFailed?: string) =>
      scope.context = { ...scope.context, cwdIfCdFailed };
    const initialFallback = scope.context.cwdIfCdFailed;
    let pendingFallback: string | undefined;
    let output = "";
    const { runner } = this.expander;
    let stateChangeCount = 0;
    commands.forEach((command, index) => {
      const isAlternative = operators[index - 1] === "||";
      runner.conditionDepth += Number(isAlternative);
      output += this.walkNode(command, scope, stdin);
      runner.conditionDepth -= Number(isAlternative);
      if (index === 0) stateChangeCount = runner.stateChangeCount;
      // The rest of an `&&` chain runs only after every earlier command has.
      if (isAlternative || operators[index] !== "&&") {
        runner.hasUncertainState ||= runner.stateChangeCount !== stateChangeCount;
      }
      if (index === operators.length || scope.context.cwdIfCdFailed === initialFallback) return;
      // The operator guards the rest of the list, but only `|| exit` guards the commands after it.
      const next = commands[index + 1];
      const exitsOnFailure = next.type !== "Command" ||
        !/^(?:true|:|echo)$/.test(next.name?.value ?? "");
      pendingFallback = operators[index] === "||" && exitsOnFailure
        ? undefined
        : scope.context.cwdIfCdFailed;
      setFallbackCwd(initialFallback);
    });
    if (pendingFallback !== undefined && scope.context.cwd !== pendingFallback) {
      setFallbackCwd(pendingFallback);
    }
    return output;
  }

  walkLoop(node: Syntax.For | Syntax.Select, scope: Scope, stdin?: string): string {
    const words = node.wordlist?.flatMap((word) => expandFields(word, scope, this.expander)) ?? [];
    const isCounter = words.length > 2 && words.every((item) => /^\d+$/.test(item));
    const items = isCounter ? [words[0], words.at(-1)!] : words;
    this.expander.runner.hasUncertainState ||= isCounter;
    const cost = node.body.end - node.body.pos + REPEAT_COST;
    let output = "";
    for (
      const [index, item] of (items.length > 0 ? items : [createSymbolicValue("value")]).entries()
    ) {
      if (index > 0 && !this.expander.budget.tryCharge(cost)) break;
      scope.variables[node.name.value] = [item];
      output += this.walkNode(node.body, scope, stdin);
    }
    return output;
  }
}
