import { analyzeSource } from "../analysis/analyze.ts";
import { type Call, isFlag } from "../analysis/call.ts";
import type { Tracer } from "../analysis/runner.ts";
import {
  createSymbolicValue,
  hasOrigin,
  hasSymbolicValue,
  listTraceLabels,
  removeSymbolicValues,
} from "../analysis/symbolic_values.ts";
import { getBaseName } from "../paths/path_context.ts";
import type { ShellContext } from "../types.ts";
import { getSecretFileFormat } from "./files.ts";
import { extractsValues, mayPrintInput, printsArguments } from "./filters.ts";
import { findInlineSources, printsOutput } from "./inline_code.ts";
import { hasSecretName } from "./names.ts";
import { getProgramSource } from "./programs.ts";
import type { SecretFormat, SecretSource, SecretUsage } from "./types.ts";

/** Bounds the labels that one call passes on, which keeps a long pipeline linear. */
const MAX_SOURCES_PER_CALL = 16;
const SILENT_BUILTIN = /^(?:cd|export|set|unset|source|\.|test|\[)$/;
const SEARCHES = /^(?:[ef]?grep|rg|sed|awk|jq|yq)$/;
const SQL_OUTPUT = /sql|mariadb|duckdb|clickhouse|mongosh/;

/** Follows each secret source that `command` reads through its pipes, variables and files. */
export function traceSecrets(command: string, context: ShellContext): SecretUsage {
  const tracer = new SecretTracer();
  const { output, inlineCalls, incompleteReason } = analyzeSource(
    command,
    "shell",
    context,
    tracer,
  );
  const isComplete = incompleteReason === undefined;
  // The output of a process that inline code starts is not followed, so it counts as printed.
  const inlineSources = inlineCalls.flatMap((call) => getProgramSource(call) ?? [])
    .filter(({ kind }) => kind === "manager");
  const printsAll = !isComplete || tracer.echoesCommands;
  const printed = [...printsAll ? tracer.sources : tracer.findSources(output), ...inlineSources];
  const printedNames = new Set(printed.map(({ name }) => name));
  const otherOutput = removeSymbolicValues(output, "traced");
  return {
    printed,
    used: tracer.sources.filter(({ name }) => !printedNames.has(name)),
    isBareValue: !printsAll && printed.length > 0 && otherOutput.trim() === "" &&
      printed.every(({ format }) => format === "value"),
    isComplete,
  };
}

/** Replaces the text of each secret source with a label, which is its index in `sources`. */
class SecretTracer implements Tracer {
  readonly sources: SecretSource[] = [];
  /** True after `set -x`, which prints every expanded command. */
  echoesCommands = false;
  readonly #indexes = new Map<string, number>();
  /** The secret files that the command has copied, by the path of the copy. */
  readonly #copies = new Map<string, SecretSource>();
  #hasLoadedSecretFile = false;

  findSources(text = ""): SecretSource[] {
    return listTraceLabels(text).map((label) => this.sources[Number(label)]);
  }

  traceVariable(name: string, value: string): string {
    if (hasOrigin(value, "traced")) return value;
    // A lower-case variable with a literal value is a local one, as in `for token in a b`.
    if (hasSecretName(name) && (hasSymbolicValue(value) || name === name.toUpperCase())) {
      return this.#createLabel({ kind: "variable", name, format: "value" });
    }
    const mayBeLoaded = this.#hasLoadedSecretFile && value === createSymbolicValue("unset", name);
    return mayBeLoaded ? this.#createLabel({ kind: "variable", name, format: "document" }) : value;
  }

  traceCall(call: Call): void {
    const isShell = /^(?:set|(?:ba|z|da)?sh)$/.test(call.program);
    this.echoesCommands ||= isShell && (call.hasFlag("-x") || call.args.includes("xtrace"));
    const [source] = this.#findFileSources(call);
    if (source === undefined) return;
    this.#createLabel(source);
    this.#hasLoadedSecretFile ||= call.program === "source" || call.program === ".";
    if (!/^(?:cp|mv|ln|install)$/.test(call.program)) return;
    for (const { action, path } of call.files) {
      if (action === "write") this.#copies.set(path, source);
    }
  }

  traceFile(call: Pick<Call, "context">, path: string): string | undefined {
    const source = this.#getFileSource(call, path);
    return source && this.#createLabel(source);
  }

  traceOutput(call: Call, output: string): string {
    const { code, program } = call;
    // `echo` and `printf` have already placed the labels of their arguments in `output`.
    if (program === "echo" || program === "printf") return output;
    // `$(<file)` expands to the contents of the file.
    if (program === "") return call.stdin ?? output;
    if (SILENT_BUILTIN.test(program) && call.args.length > 0 && !call.hasFlag("-p")) return "";
    const isInline = code !== undefined && program !== "awk" && program !== "perl";
    const ownSource = getProgramSource(call);
    const sources = ownSource === undefined ? [] : [ownSource];
    if (isInline ? printsOutput(call, code) : mayPrintInput(call)) {
      sources.push(...this.#findFileSources(call), ...this.findSources(call.stdin + output));
      if (code !== undefined && program !== "awk") sources.push(...findInlineSources(call, code));
    } else if (SEARCHES.test(program)) return createSymbolicValue("value");
    if (printsArguments(call) || (isInline && printsOutput(call, code))) {
      sources.push(...this.findSources(call.args.join(" ")).map(asFormat("document")));
    }
    if (sources.length === 0) {
      return hasOrigin(output, "traced") ? createSymbolicValue("value") : output;
    }
    const selectsValue = extractsValues(call) || ownSource?.format === "value";
    const labels = sources.slice(0, MAX_SOURCES_PER_CALL)
      .map((source) => this.#createLabel(selectsValue ? asFormat("value")(source) : source));
    // A program that is not a plain filter prints other text too.
    const printsOtherText = isInline || SQL_OUTPUT.test(program) || call.files.length > 1;
    return labels.join("") + (printsOtherText ? createSymbolicValue("value") : "");
  }

  #findFileSources(call: Call): SecretSource[] {
    const paths = call.files.filter(({ action }) => action !== "write" && action !== "append")
      .map(({ path }) => path);
    // A program with no entry in the file table may print any file that is not an option's value.
    const operands = call.files.length > 0 ? [] : call.args.filter((arg, index) => {
      const isOptionValue = isFlag(call.args[index - 1] ?? "") && call.program !== "git";
      return /^[^\s-]\S*$/.test(arg) && /[./]/.test(arg) && !arg.includes("://") && !isOptionValue;
    });
    return [...paths, ...operands.map((operand) => call.resolvePath(operand))]
      .flatMap((path) => this.#getFileSource(call, path) ?? [])
      .slice(0, MAX_SOURCES_PER_CALL);
  }

  #getFileSource({ context }: Pick<Call, "context">, path: string): SecretSource | undefined {
    const format = getSecretFileFormat(path, context.pathContext);
    if (format === undefined) return this.#copies.get(path);
    return { kind: getBaseName(path) === "environ" ? "environment" : "file", name: path, format };
  }

  #createLabel(source: SecretSource): string {
    const key = `${source.kind} ${source.format} ${source.name}`;
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.sources.push(source) - 1);
    return createSymbolicValue("traced", String(this.#indexes.get(key)));
  }
}

function asFormat(format: SecretFormat): (source: SecretSource) => SecretSource {
  return (source) => ({ ...source, format });
}
