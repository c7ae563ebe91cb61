import type { DeclaredRules, Paths, Settings } from "../config/table.ts";
import type { Scan } from "../core/scan.ts";
import type { KnownValues } from "../redaction/known_values.ts";
import type { InjectionFinding, ScanMode } from "../scanners/injection/scan.ts";
import type { SensitiveFinding, SensitiveOptions } from "../scanners/sensitive/scan.ts";
import { scanStructured, type StructuredScan } from "../scanners/sensitive/structured.ts";
import type { ShellContext, ShellFinding, ShellScan } from "../scanners/shell/scan.ts";
import {
  analyzeSecretUsage,
  classifySecretFile,
  type SecretFormat,
  type SecretUsage,
} from "../scanners/shell/secret_source.ts";
import { matchSecretText, type SecretText } from "./context_matches.ts";
import { type CommandRequest, type Engine, includeProjectRuleFailure } from "./engine.ts";
import type { ShellEngine, WorkspaceAccess } from "./shell_engine.ts";

export interface BuiltinOptions extends Partial<Omit<WorkspaceAccess, "project">> {
  includeLowConfidence?: boolean;
  scanMode?: ScanMode;
  declaredRules?: DeclaredRules;
  /** Without paths, commands are evaluated for a project under a home directory. */
  paths?: Paths;
  /** Values to report wherever they appear. */
  knownValues?: KnownValues;
}

function getBuiltinOptions(
  { values, declaredRules, paths, environment }: Settings,
): BuiltinOptions {
  return {
    includeLowConfidence: values["piiChecker.includeLowConfidence"],
    scanMode: values["promptScanner.scanMode"],
    declaredRules,
    paths,
    environment,
  };
}

export function createBuiltinEngine(settings: Settings, overrides?: BuiltinOptions): BuiltinEngine {
  return new BuiltinEngine({ ...getBuiltinOptions(settings), ...overrides });
}

/**
 * The only way into `lib/scanners`. Each scanner is loaded by the first call that needs it. An
 * instance caches its sensitive-data scans, so create one for each event or document.
 */
export class BuiltinEngine implements Engine {
  readonly #options: BuiltinOptions;
  readonly #sensitiveScans = new Map<unknown, Promise<StructuredScan>>();
  readonly #secretTexts = new Map<unknown, SecretText>();

  #shellEngine: Promise<ShellEngine> | undefined;

  constructor(options: BuiltinOptions = {}) {
    this.#options = options;
  }

  /** Scans a string or any JSON value for credentials and personal data. */
  scanSensitive(value: unknown): Promise<StructuredScan> {
    let scan = this.#sensitiveScans.get(value);
    if (scan === undefined) this.#sensitiveScans.set(value, scan = this.#scanUncached(value));
    return scan;
  }

  /** Scans plain `text`, uncached. The findings' spans are offsets into it. */
  async scanSensitiveText(text: string): Promise<Scan<SensitiveFinding>> {
    return includeProjectRuleFailure(await this.#scanUncached(text, {}, false));
  }

  /** Scans a file's text for credentials and custom patterns. The result is not cached. */
  async scanCredentials(text: string): Promise<StructuredScan> {
    return includeProjectRuleFailure(await this.#scanUncached(text, { omitPersonalData: true }));
  }

  /** Makes the scans of `value` report what follows from its coming from a secret source. */
  declareSecretText(value: unknown, secretText: SecretText): void {
    this.#secretTexts.set(value, secretText);
    this.#sensitiveScans.delete(value);
  }

  /** Scans text that is about to be stored, where a false alarm costs nothing. */
  scanAtMaximumRecall(value: unknown): Promise<StructuredScan> {
    return Promise.resolve(scanStructured(value, { maximumRecall: true }));
  }

  async scanPrompt({ typedText }: { typedText: string }): Promise<Scan<InjectionFinding>> {
    const { scanInjection } = await import("../scanners/injection/scan.ts");
    return scanInjection(typedText, { mode: this.#options.scanMode, origin: "user" });
  }

  async scanUntrusted(text: string): Promise<Scan<InjectionFinding>> {
    const { scanInjection } = await import("../scanners/injection/scan.ts");
    const { scanShell } = await import("../scanners/shell/scan.ts");
    // A command that is only quoted gets no workspace facts and no custom rules.
    const context = this.#getBaseContext(undefined);
    const scanCommand = (command: string) => scanShell(command, context).findings;
    return scanInjection(text, { origin: "tool", mode: this.#options.scanMode, scanCommand });
  }

  async scanCommand({ command, directory, ...options }: CommandRequest): Promise<ShellScan> {
    const shell = await this.getShellEngine();
    return (await shell.evaluateOperation({ kind: "execute", command, directory }, options)).scan;
  }

  /** Returns the engine for the operations of a tool call. It caches what it reads. */
  getShellEngine(): Promise<ShellEngine> {
    const { paths, environment, signal, listCallIntervals } = this.#options;
    const workspace = paths && environment &&
      { project: paths.project, environment, signal, listCallIntervals };
    return this.#shellEngine ??= import("./shell_engine.ts")
      .then(({ ShellEngine }) =>
        new ShellEngine((directory) => this.getShellContext(directory), workspace)
      );
  }

  /** Scans a script as if it ran in `directory`, or else in a project under the home directory. */
  async scanScript(
    language: "shell" | "python" | "node",
    source: string,
    directory?: string,
  ): Promise<Scan<ShellFinding>> {
    const { scanShell } = await import("../scanners/shell/scan.ts");
    return scanShell(source, await this.getShellContext(directory), language);
  }

  /** Returns the secret sources that `command` reads, and whether they reach its output. */
  async analyzeSecretUsage(command: string, directory: string): Promise<SecretUsage> {
    return analyzeSecretUsage(command, await this.getShellContext(directory));
  }

  /** Returns the format of each of `paths`, absolute or relative to `directory`, that stores secrets. */
  async classifySecretFiles(paths: readonly string[], directory: string): Promise<SecretFormat[]> {
    if (paths.length === 0) return [];
    const context = await this.getShellContext(directory);
    return paths.flatMap((path) => classifySecretFile(path, context) ?? []);
  }

  async getShellContext(directory: string | undefined): Promise<ShellContext> {
    const { declaredRules } = this.#options;
    const context = this.#getBaseContext(directory);
    if (!declaredRules?.commands.length && !declaredRules?.wrappers.length) return context;
    const { loadCommandRules } = await import("../config/custom_rules/commands.ts");
    const { rules, wrappers } = await loadCommandRules(declaredRules);
    return { ...context, customRules: rules, customWrappers: wrappers };
  }

  #getBaseContext(directory: string | undefined): ShellContext {
    const { paths } = this.#options;
    return {
      cwd: directory,
      project: directory && paths?.project,
      home: paths?.home,
      hosts: paths?.hostProtections ?? [],
      stateDirectory: paths?.stateDirectory,
      auditLogDirectory: paths?.auditLogDirectory,
    };
  }

  async #scanUncached(
    value: unknown,
    overrides?: SensitiveOptions,
    hasDeadline = true,
  ): Promise<StructuredScan> {
    const { includeLowConfidence, declaredRules, knownValues } = this.#options;
    const secretText = this.#secretTexts.get(value);
    const findContextMatches = (text: string) =>
      (knownValues?.findMatches(text) ?? []).concat(
        secretText ? matchSecretText(text, secretText) : [],
      );
    const options = { includeLowConfidence, findContextMatches, ...overrides };
    if (declaredRules?.patterns.length) {
      const { scanWithCustomPatterns } = await import("./custom_patterns.ts");
      return scanWithCustomPatterns(value, options, declaredRules, hasDeadline);
    }
    return scanStructured(value, options);
  }
}
