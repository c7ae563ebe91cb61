import type { Invocation } from "../inline/invocations.ts";
import { type PathContext, resolvePath } from "../paths/path_context.ts";
import { normalizeProgramName } from "./program_name.ts";
import { hasUnresolvedRoot } from "./symbolic_values.ts";

/** Where a call runs. `sandbox` is a temporary container, whose files are ignored. */
export type ExecutionTarget = "local" | "remote" | "sandbox";

/** The machine and working directory of a call. */
export interface ExecutionContext {
  pathContext: PathContext;
  target: ExecutionTarget;
  cwd: string;
  /** The working directory if an earlier `cd`, whose status was not checked, had failed. */
  cwdIfCdFailed?: string;
  /** Set inside a workspace script. `entryName` names the script that the command itself runs. */
  script?: { path: string; entryName: string };
}

export type FileAction =
  | "read"
  | "write"
  | "append"
  | "edit"
  | "delete"
  | "move"
  | "chmod"
  | "link";

export interface FileUse {
  action: FileAction;
  /** The absolute path. It may contain wildcards and symbolic values. */
  path: string;
  /** The path as the program receives it. */
  rawPath: string;
  /** True if the action also affects everything below `path`. */
  recursive?: boolean;
  /** The written text, if it is known. */
  text?: string;
  /** True if the shell opens the file before it starts the program. */
  isRedirection?: boolean;
  /** True if the same command created `path` earlier, so that it holds no older data. */
  createdByCommand?: boolean;
}

/** Program text that a call would execute. */
export interface Code {
  language: "shell" | "python" | "node" | "windows" | "other";
  text: string;
  /** The function calls in `text`. Absent for shell code, which becomes `Call` objects instead. */
  invocations?: Invocation[];
}

/** A property of a call that can trigger a rule, as a program name can. */
export type Trait =
  | "@reads"
  | "@changes"
  | "@deletes"
  | "@runs"
  | "@code"
  | "@sets"
  | "@forks"
  | "@connects"
  | "@host";

export type Variables = Readonly<Record<string, string>>;

/** Matches short options written together, as in `-xzf`, but not the method in `-XPOST`. */
const OPTION_CLUSTER = /^-(?!X[A-Z]{3})[A-Za-z0-9]{2,7}$/;
const DRY_RUN = /^--?(?:help|dry[-_]?run(?:=(?!none|false).*)?|what-?if|pretend|simulate)$/i;

/** One program execution, with its arguments expanded. */
export class Call {
  /** The normalized program name. Empty for a bare assignment or redirection. */
  readonly program: string;
  readonly args: readonly string[];
  readonly files: FileUse[] = [];
  code?: Code;
  /** The first call of the pipeline, if this is the last. */
  pipelineStart?: Call;
  /** The next call in execution order. */
  next?: Call;
  /** True if the output becomes variables, as in `export $(cat .env)`. */
  isLoadedIntoEnvironment = false;
  /** True if the call is a function that forks copies of itself. */
  isRecursiveFork = false;
  /** True if the call only starts other calls, which are recorded after it. */
  isWrapper = false;
  /** True if the call is in a branch that may not run. */
  isConditional = false;
  /** True if a branch or loop may have left other variables or another directory than assumed. */
  hasUncertainState = false;
  /** True for a git call on a work tree that the same command created. */
  isInNewRepository = false;
  #flags?: string[];

  constructor(
    readonly argv: readonly string[],
    readonly context: ExecutionContext,
    readonly env: Variables = {},
    readonly stdin?: string,
  ) {
    this.program = normalizeProgramName(argv[0] ?? "");
    this.args = argv.slice(1);
  }

  /** The arguments before `--` that start with a dash. */
  get flags(): string[] {
    if (this.#flags !== undefined) return this.#flags;
    const end = this.args.indexOf("--");
    return this.#flags = (end < 0 ? this.args : this.args.slice(0, end)).filter(isFlag);
  }

  /** Returns true if any of `names` is set: `-f` in `-rf`, `--force=true`, or git's `--forc`. */
  hasFlag(...names: string[]): boolean {
    const isAbbreviation = (flag: string, name: string) =>
      this.program === "git" && flag.length > 3 && name.startsWith(flag);
    return this.flags.some((flag) =>
      names.some((name) => matchesFlag(flag, name) || isAbbreviation(flag, name))
    );
  }

  /**
   * Returns the values of the options `names`, written `-o v`, `-xo v`, `-ov`, `--out v` or
   * `--out=v`.
   */
  getOptionValues(...names: string[]): string[] {
    const optionValues: string[] = [];
    this.args.forEach((arg, index) => {
      if (!isFlag(arg)) return;
      for (const name of names) {
        const isShort = name.length === 2;
        if (takesNextArgument(arg, name)) optionValues.push(this.args[index + 1] ?? "");
        else if (arg.startsWith(`${name}=`)) optionValues.push(arg.slice(name.length + 1));
        else if (isShort && arg.startsWith(name)) optionValues.push(arg.slice(2));
      }
    });
    return optionValues;
  }

  /**
   * Returns the non-option arguments. `valueOptions` lists the options that take a value, separated
   * by spaces.
   */
  getOperands(valueOptions = ""): string[] {
    const names = valueOptions === "" ? [] : valueOptions.split(" ");
    const words: string[] = [];
    for (let index = 0; index < this.args.length; index++) {
      const arg = this.args[index];
      if (arg === "--") return words.concat(this.args.slice(index + 1));
      if (!isFlag(arg)) words.push(arg);
      else if (names.some((name) => takesNextArgument(arg, name))) index++;
    }
    return words;
  }

  /** True if the call only prints help or what it would do. */
  get isDryRun(): boolean {
    if (this.code !== undefined) return false;
    return this.flags.some((flag) => flag.length > 4 && DRY_RUN.test(flag)) ||
      (this.args.length === 1 && this.args[0] === "--version");
  }

  resolvePath(path: string): string {
    return resolvePath(hasUnresolvedRoot(path) ? "/" : this.context.cwd, path);
  }

  createFileUse(action: FileAction, rawPath: string, details?: Partial<FileUse>): FileUse {
    return { action, rawPath, path: this.resolvePath(rawPath), ...details };
  }

  /** Returns true if a file is used with one of `actions` and satisfies `predicate`. */
  usesFile(actions: readonly FileAction[], predicate: (file: FileUse) => boolean): boolean {
    return this.files.some((file) => actions.includes(file.action) && predicate(file));
  }
}

export const WRITE_ACTIONS: readonly FileAction[] = ["write", "append", "edit"];

export function isFlag(word: string): boolean {
  return word.length > 1 && word[0] === "-";
}

function matchesFlag(flag: string, name: string): boolean {
  if (flag === name) return true;
  if (name.length === 2) return /^-[A-Za-z0-9]+$/.test(flag) && flag.includes(name[1]);
  return flag.startsWith(`${name}=`) && !flag.endsWith("=false");
}

export function takesNextArgument(flag: string, name: string): boolean {
  return flag === name ||
    (name.length === 2 && flag.endsWith(name[1]) && OPTION_CLUSTER.test(flag));
}
