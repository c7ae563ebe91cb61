import { type Budget, NESTING_LIMIT_REASON } from "./budget.ts";
import { listScripts } from "../scripts/scripts.ts";
import type { Script } from "../scripts/types.ts";
import { applyBuiltin } from "./builtins.ts";
import { Call, type FileUse, type Variables } from "./call.ts";
import { listCreatedPaths } from "./created_paths.ts";
import { listFileUses, listPossibleReads } from "./file_uses.ts";
import { listGitChildCommands } from "./git_commands.ts";
import { interpretCall } from "./interpreters.ts";
import { NewRepositories } from "./new_repositories.ts";
import { predictOutput } from "./output.ts";
import { normalizeProgramName } from "./program_name.ts";
import { listIteratedCommands } from "./iterated_commands.ts";
import { createChildScope, type Scope } from "./scope.ts";
import { createSymbolicValue, hasSymbolicValue, replaceMarkers } from "./symbolic_values.ts";
import { type ChildCommand, unwrapCommand } from "./wrappers.ts";

const WORD_COST = 4;
const MAX_WRAPPER_DEPTH = 32;
/** The characters of workspace scripts that are analyzed for one command. */
const MAX_SCRIPT_LENGTH = 512 * 1024;
/** What finding a script costs, in addition to its length. */
const SCRIPT_COST = 256;
const CHANGES_STATE = /^(?:cd|pushd|popd|read|unset|shift)$/;
const RUNS_IN_SAME_SHELL = /^(?:eval|source|\.|command|builtin|time)$/;

/** Follows data through a command, by replacing it with symbolic values of the origin `traced`. */
export interface Tracer {
  /** Returns the text to use for the variable `name`, whose symbolic value is `value`. */
  traceVariable(name: string, value: string): string;
  /** Returns the text to use for the file at `path`, or undefined if it is not traced. */
  traceFile(call: Pick<Call, "context">, path: string): string | undefined;
  /** Observes each call, wrappers included, once its file uses are known. */
  traceCall(call: Call): void;
  /** Returns the text to use for the output of `call`, which starts no other command. */
  traceOutput(call: Call, output: string): string;
}

/** Analyzes the nested script `source`, and returns its output. */
type WalkScript = (source: string, scope: Scope, stdin?: string) => string;

/** Records each call, and the calls that it starts through wrappers and interpreters. */
export class Runner {
  readonly calls: Call[] = [];
  /** The contents that the command has written so far, by path. */
  readonly #fileContents = new Map<string, string>();
  readonly #createdPaths = new Set<string>();
  readonly #customWrappers: string[];
  readonly #newRepositories = new NewRepositories();
  readonly #visitedScripts = new Set<string>();
  #remainingScriptLength = MAX_SCRIPT_LENGTH;
  #wrapperDepth = 0;
  /** The number of branches that enclose the current call and may not run. */
  conditionDepth = 0;
  /** The number of assignments and directory changes so far. */
  stateChangeCount = 0;
  /** Once set, it is copied to `Call.hasUncertainState` of each later call. */
  hasUncertainState = false;

  constructor(
    private readonly budget: Budget,
    private readonly walkScript: WalkScript,
    customWrappers: readonly string[],
    readonly tracer?: Tracer,
  ) {
    this.#customWrappers = customWrappers.map(normalizeProgramName);
  }

  /** Records `call` and its child calls, and returns its output. */
  runCall(call: Call, scope: Scope, interpreterLanguage?: string): string {
    if (this.calls.length > 0) this.calls.at(-1)!.next = call;
    this.calls.push(call);
    call.isConditional = this.conditionDepth > 0;
    call.hasUncertainState = this.hasUncertainState;
    if (call.program === "git") call.isInNewRepository = this.#newRepositories.trackCall(call);
    if (CHANGES_STATE.test(call.program)) this.stateChangeCount++;
    if (!call.isDryRun) listFileUses(call).forEach((use) => this.recordFileUse(call, use));
    this.tracer?.traceCall(call);
    applyBuiltin(call, scope, this.#createdPaths);
    for (const path of listCreatedPaths(call)) this.#createdPaths.add(path);
    const getFileContents = (path: string) => this.getFileContents(call.resolvePath(path));
    const interpretation = interpretCall(call, getFileContents);
    call.code = interpretation?.code;
    if (hasSymbolicValue(call.program)) call.code = { language: "other", text: call.argv[0] };
    if (call.code?.language === "shell") {
      const { argv } = interpretation!;
      call.isWrapper = true;
      const innerScope = RUNS_IN_SAME_SHELL.test(call.program)
        ? scope
        : this.#createProcessScope(scope, { env: call.env }, argv.length > 0 ? argv : undefined);
      const stdin = call.stdin === call.code.text ? undefined : call.stdin;
      return this.walkScript(call.code.text, innerScope, stdin);
    }
    const childCommands = [
      ...unwrapCommand(call, this.#customWrappers),
      ...listIteratedCommands(call, this.budget),
      ...listGitChildCommands(call),
    ];
    if (childCommands.length === 0 && call.code === undefined && interpretation?.argv.length) {
      childCommands.push({
        argv: interpretation.argv,
        interpreterLanguage: interpretation.language,
      });
    }
    const canReadScripts = call.code === undefined && this.#remainingScriptLength >= 0;
    const scripts = canReadScripts ? listScripts(call, interpreterLanguage) : [];
    for (const script of scripts) this.#runScript(script, call, scope);
    call.isWrapper = childCommands.length > 0 && scripts.length === 0;
    if (childCommands.length === 0) {
      if (call.files.length === 0) {
        listPossibleReads(call).forEach((use) => this.recordFileUse(call, use));
      }
      const output = predictOutput(call, getFileContents);
      return this.tracer?.traceOutput(call, output) ?? output;
    }
    return childCommands.map((childCommand) => this.#runChildCommand(childCommand, call, scope))
      .join("\n");
  }

  /** Adds `use` to the files of `call`, and stores any text that it writes. */
  recordFileUse(call: Call, use: FileUse): void {
    if (call.context.target === "sandbox") return;
    const { action, path } = use;
    const source = call.files[0];
    const isCopy = action === "write" && ["cp", "mv", "install"].includes(call.program);
    const text = this.budget.chargeText(use.text) ??
      (isCopy && source ? this.getFileContents(source.path) : undefined);
    const createdByCommand = this.#createdPaths.has(path) ||
      this.#createdPaths.has(path.slice(0, path.lastIndexOf("/")));
    call.files.push({ ...use, text, createdByCommand });
    if (text === undefined || path.startsWith("/dev/")) return;
    if (action === "write") this.#fileContents.set(path, text);
    if (action === "append") {
      this.#fileContents.set(path, (this.#fileContents.get(path) ?? "") + text);
    }
  }

  getFileContents(path: string): string | undefined {
    if (path === "/dev/null") return "";
    return this.budget.chargeText(this.#fileContents.get(path));
  }

  /** Returns a `/dev/fd` path whose contents are `text`, as process substitution does. */
  createPipe(text: string): string {
    const path = `/dev/fd/${this.#fileContents.size + 63}`;
    this.#fileContents.set(path, text);
    return path;
  }

  #runChildCommand(childCommand: ChildCommand, parent: Call, scope: Scope): string {
    const size = (childCommand.argv?.length ?? 0) + Object.keys(parent.env).length;
    if (this.#wrapperDepth >= MAX_WRAPPER_DEPTH || !this.budget.tryCharge(size * WORD_COST)) {
      this.budget.rejectWork(NESTING_LIMIT_REASON);
      return createSymbolicValue("value");
    }
    const env: Variables = { ...parent.env, ...childCommand.env };
    const innerScope = RUNS_IN_SAME_SHELL.test(parent.program)
      ? scope
      : this.#createProcessScope(scope, childCommand);
    if (childCommand.cwd !== undefined) {
      innerScope.context = { ...innerScope.context, cwd: parent.resolvePath(childCommand.cwd) };
    }
    this.#wrapperDepth++;
    const output = childCommand.argv === undefined
      ? this.walkScript(childCommand.script ?? "", innerScope, parent.stdin)
      : this.runCall(
        new Call(childCommand.argv, innerScope.context, env, this.budget.chargeText(parent.stdin)),
        innerScope,
        childCommand.interpreterLanguage,
      );
    this.#wrapperDepth--;
    return output;
  }

  #runScript(script: Script, parent: Call, scope: Scope): void {
    const { path, name, language, text, cwd, args = [] } = script;
    const key = JSON.stringify([path, cwd, args, text.length, text.slice(0, 200)]);
    const isVisited = this.#visitedScripts.has(key);
    if ((this.#remainingScriptLength -= SCRIPT_COST + (isVisited ? 0 : text.length)) < 0) {
      return this.budget.markIncomplete("the scripts that the command runs are too long");
    }
    if (isVisited) return;
    this.#visitedScripts.add(key);
    this.budget.extendAllowance(text.length);
    const innerScope = this.#createProcessScope(scope, { env: parent.env }, [path, ...args]);
    const entryName = parent.context.script?.entryName ?? name;
    innerScope.context = {
      ...parent.context,
      cwd,
      cwdIfCdFailed: undefined,
      script: { path, entryName },
    };
    innerScope.variables.BASH_SOURCE = [path];
    const source = replaceMarkers(text).replaceAll("\r\n", "\n");
    if (language === "shell") this.walkScript(source, innerScope, parent.stdin);
    else this.runCall(new Call([language], innerScope.context, parent.env, source), innerScope);
  }

  #createProcessScope(
    scope: Scope,
    { env = {}, target }: ChildCommand,
    parameters?: readonly string[],
  ): Scope {
    const innerScope = createChildScope(scope, { parameters });
    for (const name in env) innerScope.variables[name] = [env[name]];
    if (target !== undefined) {
      const { pathContext, script } = scope.context;
      innerScope.context = {
        pathContext,
        script,
        target,
        cwd: `${pathContext.home}/${createSymbolicValue("value")}`,
      };
    }
    return innerScope;
  }
}
