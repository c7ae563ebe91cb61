import type { Operation, OperationOf } from "../core/operation.ts";
import { createScan, type Scan } from "../core/scan.ts";
import { type Effect, type Loss, NO_LOSS } from "../core/workspace.ts";
import { readBoundedTextFile, tryOrUndefined } from "../platform/files.ts";
import { type Analysis, analyzeSource } from "../scanners/shell/analysis/analyze.ts";
import type { Call } from "../scanners/shell/analysis/call.ts";
import { isBuildOutput, isReproducibleName } from "../scanners/shell/effects/build_output.ts";
import { type Destination, listDestinations } from "../scanners/shell/effects/destinations.ts";
import { mapEffects } from "../scanners/shell/effects/effects.ts";
import { matchShellRules } from "../scanners/shell/evaluate_rules.ts";
import {
  analyzeOperation,
  type DirectOperation,
  expandHome,
} from "../scanners/shell/operations.ts";
import { scanFileWrite } from "../scanners/shell/self_protection/file_write.ts";
import type { RuleOptions, ShellContext, ShellFinding } from "../scanners/shell/types.ts";
import { applyWorkspaceFacts, type WorkspaceEvaluation } from "../scanners/shell/workspace_scan.ts";
import { createFileReader } from "../workspace/file_reader.ts";
import { type InspectorOptions, LossInspector } from "../workspace/loss_inspector.ts";
import { listPathAliases, resolveWriteTarget } from "../workspace/path_aliases.ts";

export { formatSymbolicValues } from "../scanners/shell/analysis/symbolic_values.ts";
export type { Call, Destination, WorkspaceEvaluation };

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

/** What the inspection of the workspace needs from the request. */
export type WorkspaceAccess = Omit<InspectorOptions, "isBuildOutput" | "isReproducibleName">;

interface AnalyzedOperation {
  analysis: Analysis;
  context: ShellContext;
  getEffects(call: Call): Effect[];
}

/** Evaluates the operations of one tool call against the workspace, analyzing each only once. */
export class ShellEngine {
  readonly #analyses = new Map<string | Operation, Promise<AnalyzedOperation>>();
  readonly #fileReader = createFileReader();
  #inspector?: LossInspector;

  /** Without `workspace`, no file is read and only the text of an operation counts. */
  constructor(
    private readonly getContext: (directory: string | undefined) => Promise<ShellContext>,
    private readonly workspace?: WorkspaceAccess,
  ) {}

  /** Matches the rules against `operation`, and revises the result with the workspace's state. */
  async evaluateOperation(
    operation: Operation,
    options: RuleOptions = {},
  ): Promise<WorkspaceEvaluation> {
    const { analysis, context, getEffects } = await this.#analyzeOnce(operation);
    const evaluation = matchShellRules(analysis, { ...context, ...options });
    if (this.workspace === undefined) return { ...evaluation, facts: [] };
    return applyWorkspaceFacts(evaluation, getEffects, (effects) => this.#inspectEffects(effects));
  }

  /** Scans an operation that a tool performs without a shell, under every path of its file. */
  async scanOperation(
    operation: DirectOperation,
    options: RuleOptions,
  ): Promise<Scan<ShellFinding>> {
    const paths = "path" in operation ? await this.#listAliases(operation) : [];
    const aliases = paths.slice(1).map((path) => ({ ...operation, path }));
    const evaluations = await Promise.all(
      // Deleting a link does not affect its target.
      [operation, ...operation.kind === "delete" ? [] : aliases]
        .map((each) => this.evaluateOperation(each, options)),
    );
    const findings = evaluations.flatMap(({ scan }) => scan.findings);
    // A write is compared with the file's contents, which is more exact than the command rules.
    const allFindings = operation.kind !== "write" ? findings : [
      ...await this.#scanProtectedWrite(operation, paths),
      ...findings.filter(({ rule }) => !rule.startsWith("guard.")),
    ];
    return createScan([...new Map(allFindings.map((finding) => [finding.rule, finding])).values()]);
  }

  /** Returns what `operation` would delete or overwrite and git could not restore. */
  async listLosses(operation: Operation): Promise<Loss> {
    const { analysis, getEffects } = await this.#analyzeOnce(operation);
    return this.#inspectEffects(analysis.calls.flatMap(getEffects));
  }

  /** Returns the calls that `operation` makes, including those in the scripts that it runs. */
  async listCalls(operation: Operation): Promise<Call[]> {
    return (await this.#analyzeOnce(operation)).analysis.calls;
  }

  async listDestinations(operation: Operation): Promise<Destination[]> {
    return listDestinations(await this.listCalls(operation));
  }

  async #listAliases({ kind, path }: OperationOf<"read" | "write" | "delete">): Promise<string[]> {
    const { hosts, home, project, stateDirectory, auditLogDirectory } = await this.getContext(
      this.workspace?.project,
    );
    // Only a write is matched against the files that links in these directories lead to.
    const directories = kind !== "write" ? [] : hosts.flatMap((
      host,
    ) => [host.homeDirectory, `${project}/${host.projectDirectoryName}`]);
    return [
      ...new Set(
        listPathAliases(
          expandHome(path, home),
          directories.concat(stateDirectory ?? [], auditLogDirectory ?? []),
        ),
      ),
    ];
  }

  async #scanProtectedWrite(
    { text, replacedText }: OperationOf<"write">,
    paths: string[],
  ): Promise<ShellFinding[]> {
    const readContents = () =>
      tryOrUndefined(() => readBoundedTextFile(paths[0], MAX_SETTINGS_BYTES) ?? "");
    const context = await this.getContext(this.workspace?.project);
    return scanFileWrite({ paths, text, replacedText, readContents }, context).findings;
  }

  #analyzeOnce(operation: Operation): Promise<AnalyzedOperation> {
    const key = operation.kind === "execute"
      ? `${operation.directory}\0${operation.command}`
      : operation;
    if (!this.#analyses.has(key)) this.#analyses.set(key, this.#analyzeOperation(operation));
    return this.#analyses.get(key)!;
  }

  async #analyzeOperation(operation: Operation): Promise<AnalyzedOperation> {
    const directory = operation.kind === "execute" ? operation.directory : this.workspace?.project;
    const context = {
      ...await this.getContext(directory),
      fileReader: this.workspace && this.#fileReader,
    };
    const analysis = operation.kind === "execute"
      ? analyzeSource(operation.command, "shell", context)
      : operation.kind === "load-skill"
      ? { calls: [], inlineCalls: [], output: "" }
      : analyzeOperation(operation, context);
    let effects: Map<Call, Effect[]> | undefined;
    const getEffects = (call: Call) => (effects ??= mapEffects(analysis.calls)).get(call) ?? [];
    return { analysis, context, getEffects };
  }

  #inspectEffects(effects: readonly Effect[]): Promise<Loss> {
    if (effects.length === 0 || this.workspace === undefined) return Promise.resolve(NO_LOSS);
    if (this.#inspector === undefined) {
      const realProject = resolveWriteTarget(this.workspace.project);
      this.#inspector = new LossInspector({
        ...this.workspace,
        isReproducibleName,
        isBuildOutput: (...args) => isBuildOutput(realProject, ...args),
      });
    }
    return this.#inspector.inspectEffects(effects);
  }
}
