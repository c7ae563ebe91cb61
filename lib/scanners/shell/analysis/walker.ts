import { forEachChild, parse } from "unbash";
import type * as Syntax from "unbash";
import { type Budget, NESTING_LIMIT_REASON, REPEAT_COST } from "./budget.ts";
import { Call } from "./call.ts";
import { ControlFlowWalker } from "./control_flow.ts";
import { applyRedirections, expandRedirections } from "./redirections.ts";
import { Runner, type Tracer } from "./runner.ts";
import { exceedsNestingLimit, splitForRecovery } from "./error_recovery.ts";
import { createChildScope, type Scope } from "./scope.ts";
import { createSymbolicValue } from "./symbolic_values.ts";
import { type Expander, expandFields, expandText } from "./words.ts";

const MAX_DEPTH = 120;
/** A longer statement probably caused the failure, so it is split without being parsed again. */
const MAX_STATEMENT_LENGTH = 20_000;
const FUNCTION_COST = 200;
const LOADS_VARIABLES = ["export", "env", "eval", "source", "."];

/** Walks a shell syntax tree in execution order. Each method returns the node's standard output. */
export class Walker implements Expander {
  readonly runner: Runner;
  readonly #functions = new Map<string, Syntax.Function>();
  readonly #uncalledFunctions = new Map<Syntax.Function, Scope>();
  readonly #activeFunctions = new Set<string>();
  readonly #controlFlow = new ControlFlowWalker(this, this.#walkNode.bind(this));
  #depth = 0;
  /** The number of pipelines and background jobs that enclose the current node. */
  #forkDepth = 0;
  /** The number of parts that could not be analyzed as written. */
  #failureCount = 0;

  constructor(readonly budget: Budget, customWrappers: readonly string[], tracer?: Tracer) {
    this.runner = new Runner(budget, this.walkNestedScript.bind(this), customWrappers, tracer);
  }

  /** Walks the top-level `source`. After a failure it walks each fragment, so none is skipped. */
  walkSource(source: string, scope: Scope): string {
    const { rejectionCount } = this.budget;
    const output = this.#tryWalkSource(source, scope);
    if (output !== undefined && this.budget.rejectionCount === rejectionCount) return output;
    this.#recoverFragments(source, scope, (fragment) => this.budget.reserveForText(fragment));
    return createSymbolicValue("value");
  }

  /** Walks `source`, a script that the command passes to a shell. */
  walkNestedScript(source: string, scope: Scope, stdin?: string): string {
    if (!this.budget.tryCharge(source.length + REPEAT_COST)) return createSymbolicValue("value");
    const output = this.#tryWalkSource(source, scope, stdin);
    if (output === undefined && this.budget.tryCharge(source.length)) {
      this.#recoverFragments(source, scope);
    }
    return output ?? createSymbolicValue("value");
  }

  /** Walks the functions that the command defines but does not call, since a later command may. */
  walkUncalledFunctions(): void {
    for (const [{ body }, scope] of this.#uncalledFunctions) {
      this.#catchStackOverflow(() =>
        this.#walkNode(body, createChildScope(scope, { parameters: undefined }))
      );
    }
    this.#uncalledFunctions.clear();
  }

  walkSubstitution(script: Syntax.ParsedScript | undefined, scope: Scope): string {
    if (script === undefined) return this.#recordFailure(NESTING_LIMIT_REASON);
    return this.#walkNode(script, createChildScope(scope));
  }

  walkChildren(node: Syntax.SyntaxNode, scope: Scope): void {
    forEachChild(node, (child) => this.#walkNode(child, scope));
  }

  /** Returns the output of `source`, or undefined if part of it could not be analyzed. */
  #tryWalkSource(source: string, scope: Scope, stdin?: string): string | undefined {
    const failureCount = this.#failureCount;
    const output = exceedsNestingLimit(source)
      ? this.#recordFailure(NESTING_LIMIT_REASON)
      : this.#catchStackOverflow(() => this.#walkNode(parse(source), scope, stdin));
    const succeeded = this.#failureCount === failureCount;
    // A nested script recovers from its own failures, so the enclosing script does not count them.
    this.#failureCount = failureCount;
    return succeeded ? output : undefined;
  }

  /** The parser limits most kinds of nesting, but overflows the stack on a few. */
  #catchStackOverflow(walk: () => string): string {
    const depth = this.#depth;
    try {
      return walk();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#depth = depth;
      return this.#recordFailure(NESTING_LIMIT_REASON);
    }
  }

  #recoverFragments(
    source: string,
    scope: Scope,
    beforeFragment?: (fragment: string) => void,
  ): void {
    const tryFragment = (fragment: string) => {
      const { rejectionCount } = this.budget;
      beforeFragment?.(fragment);
      return this.#tryWalkSource(fragment, scope) !== undefined &&
        this.budget.rejectionCount === rejectionCount;
    };
    for (const statement of splitForRecovery(source, "statements")) {
      if (statement.length > MAX_STATEMENT_LENGTH || !tryFragment(statement)) {
        splitForRecovery(statement, "fragments").forEach(tryFragment);
      }
    }
  }

  #recordFailure(reason: string): string {
    this.#failureCount++;
    this.budget.markIncomplete(reason);
    return createSymbolicValue("value");
  }

  #walkNode(node: Syntax.SyntaxNode, scope: Scope, stdin?: string): string {
    if (this.#depth >= MAX_DEPTH) {
      // A nested script cannot recover at this depth, so the rejection makes `walkSource` do it.
      this.budget.rejectWork(NESTING_LIMIT_REASON);
      return this.#recordFailure(NESTING_LIMIT_REASON);
    }
    this.#depth++;
    const output = this.#visitNode(node, scope, stdin);
    this.#depth--;
    return output;
  }

  #visitNode(node: Syntax.SyntaxNode, scope: Scope, stdin?: string): string {
    switch (node.type) {
      case "Command":
        return this.#walkCommand(node, scope, stdin);
      case "Statement":
        return node.background
          ? this.#walkInChildProcess(node.command, scope, stdin)
          : this.#visitNode(node.command, scope, stdin);
      case "Pipeline":
        return this.#walkPipeline(node, scope, stdin);
      case "AndOr":
        return this.#controlFlow.walkAndOr(node, scope, stdin);
      case "Subshell":
        return this.#walkNode(node.body, createChildScope(scope), stdin);
      case "Redirected": {
        const redirections = expandRedirections(node.redirects, scope, this);
        const call = new Call([], scope.context);
        this.runner.calls.push(call);
        const output = this.#walkNode(node.command, scope, redirections.stdin ?? stdin);
        return applyRedirections(this.runner, call, redirections, output);
      }
      case "For":
      case "Select":
        return this.#controlFlow.walkLoop(node, scope, stdin);
      case "Function":
        this.#functions.set(node.name.value, node);
        // The functions of a workspace script end with its process.
        if (scope.context.script === undefined) this.#uncalledFunctions.set(node, scope);
        return "";
      case "If":
      case "Case":
      case "While":
        return this.#controlFlow.walkBranches(node, scope, stdin);
      case "Word":
        expandText(node, scope, this);
        return "";
      case "Script":
        if (node.errors?.length) this.#recordFailure("the command is not valid shell syntax");
    }
    let output = "";
    forEachChild(node, (child) => void (output += this.#walkNode(child, scope, stdin)));
    return output;
  }

  #walkPipeline({ commands }: Syntax.Pipeline, scope: Scope, stdin?: string): string {
    if (commands.length === 1) return this.#walkNode(commands[0], scope, stdin);
    const { calls } = this.runner;
    const start = calls.length;
    const output = commands.reduce(
      (input, stage) => this.#walkInChildProcess(stage, scope, input),
      stdin,
    );
    if (calls.length > start) calls.at(-1)!.pipelineStart = calls[start];
    return output ?? "";
  }

  #walkInChildProcess(node: Syntax.SyntaxNode, scope: Scope, stdin?: string): string {
    this.#forkDepth++;
    const output = this.#walkNode(node, createChildScope(scope), stdin);
    this.#forkDepth--;
    return output;
  }

  #walkCommand(node: Syntax.Command, scope: Scope, pipedInput?: string): string {
    const env: Record<string, string> = {};
    const { calls } = this.runner;
    const argv = node.name === undefined ? [] : expandFields(node.name, scope, this);
    const prefixStart = calls.length;
    for (const item of node.prefix) {
      if (item.type !== "Assignment") continue;
      env[item.name] = this.#applyAssignment(
        item,
        argv.length === 0 ? scope : createChildScope(scope),
      );
    }
    const earlier = calls.length;
    if (argv.length > 0) {
      for (const innerCall of calls.slice(prefixStart)) innerCall.isLoadedIntoEnvironment = true;
    }
    for (const arg of node.args) {
      if (arg.type === "Assignment") env[arg.name] = this.#applyAssignment(arg, scope);
      else for (const field of expandFields(arg, scope, this)) argv.push(field);
    }
    if (LOADS_VARIABLES.includes(argv[0])) {
      for (const innerCall of calls.slice(earlier)) innerCall.isLoadedIntoEnvironment = true;
    }
    const redirections = expandRedirections(node.redirects, scope, this);
    const call = new Call(
      argv,
      scope.context,
      env,
      redirections.stdin ?? this.budget.chargeText(pipedInput),
    );
    // The function may be out of scope here, so the program of the same name is recorded too.
    const output = this.runner.runCall(call, scope);
    return applyRedirections(
      this.runner,
      call,
      redirections,
      this.#callFunction(call, scope) ?? output,
    );
  }

  #applyAssignment({ name, value, append }: Syntax.Assignment, scope: Scope): string {
    const earlier = (append && scope.variables[name]) || [];
    const existingValues = this.budget.tryCharge(earlier.length) ? earlier : [];
    const values = value.type === "Word"
      ? [(existingValues[0] ?? "") + expandText(value, scope, this)]
      : existingValues.concat(
        value.elements.flatMap((element) => expandFields(element, scope, this)),
      );
    scope.variables[name] = values;
    this.runner.stateChangeCount++;
    return append ? "" : values[0] ?? "";
  }

  #callFunction(call: Call, scope: Scope): string | undefined {
    const name = call.argv[0];
    const definition = this.#functions.get(name);
    if (definition === undefined) return undefined;
    if (this.#activeFunctions.has(name)) {
      call.isRecursiveFork = this.#forkDepth > 0 && call.args.length === 0;
      return undefined;
    }
    if (!this.budget.tryCharge(definition.end - definition.pos + FUNCTION_COST)) return undefined;
    this.#uncalledFunctions.delete(definition);
    this.#activeFunctions.add(name);
    const { parameters } = scope;
    scope.parameters = call.argv;
    const output = this.#walkNode(definition.body, scope, call.stdin);
    scope.parameters = parameters;
    this.#activeFunctions.delete(name);
    return output;
  }
}
