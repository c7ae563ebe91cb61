import { dirname } from "pathe";
import type { Environment } from "../core/environment.ts";
import { pathExists, tryOrUndefined } from "../platform/files.ts";
import { runBinarySubprocess } from "../platform/subprocess.ts";
import { decodeNulTerminatedRecords, decodeText } from "../text/decode.ts";
import { LFS_FILTER_KEYS, mayHaveOtherFilters } from "./git_filters.ts";

export const GIT_PROGRAM = "git";

const DEFAULT_TIMEOUT_MS = 2000;
/** Git gets no other variable: a project's `.env` could set `GIT_TRACE` or `GIT_CONFIG_COUNT`. */
const INHERITED_VARIABLES = ["PATH", "HOME", "USERPROFILE"];
const FIXED_VARIABLES = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches a missing object on demand, through a configured SSH command.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
};
const FIXED_SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.quotePath=false",
  "log.showSignature=false",
  "submodule.recurse=false",
];
const DIFF_OPTIONS = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

/** The subcommands that may run, each with the options that keep it from running or writing. */
const SUBCOMMAND_OPTIONS = {
  "cat-file": [],
  "check-ignore": [],
  "clean": ["--dry-run"],
  "config": ["--get-regexp"],
  "diff-index": DIFF_OPTIONS,
  "diff-tree": DIFF_OPTIONS,
  "for-each-ref": [],
  "grep": ["--no-textconv", "--no-color"],
  "log": DIFF_OPTIONS,
  "ls-files": [],
  "ls-tree": [],
  "rev-list": [],
  "rev-parse": [],
  // Comparing the files of a submodule would run git there, with that repository's filters.
  "status": ["--ignore-submodules=dirty"],
} satisfies Record<string, string[]>;

/** Subcommands that compare working-tree files with the index, which runs the `clean` filters. */
const FILTERING_SUBCOMMANDS = ["diff-index", "ls-files", "status"];

export type GitArguments = [subcommand: keyof typeof SUBCOMMAND_OPTIONS, ...args: string[]];

export interface GitOptions {
  environment: Environment;
  signal?: AbortSignal;
  /** The index to read in place of the repository's own. */
  indexFile?: string;
}

export interface GitRunOptions {
  /** The directory against which pathspecs are resolved. The default is the root. */
  directory?: string;
  input?: string;
  timeoutMs?: number;
  maxOutputBytes?: number;
}

/** Returns the root of the work tree that contains `path`, which need not exist. */
export function findWorkTreeRoot(path: string): string | undefined {
  for (let directory = path;; directory = dirname(directory)) {
    // Git ignores a `.git` directory without `HEAD`, such as the empty ones that sandboxes mount.
    const isLinked = tryOrUndefined(() => Deno.statSync(`${directory}/.git`).isFile);
    if (isLinked || pathExists(`${directory}/.git/HEAD`)) return directory;
    if (directory === dirname(directory)) return undefined;
  }
}

/**
 * Read-only access to the work tree at `root`. It never runs code that the repository configures
 * (fsmonitor, filters, hooks, pagers), and each run is bounded in time and output.
 */
export class GitRepository {
  readonly #options: GitOptions;
  #filterOverrides?: Promise<string[] | undefined>;

  constructor(readonly root: string, options: GitOptions) {
    this.#options = options;
  }

  /** Returns the stdout of git, or undefined if it fails, exceeds a limit or prints invalid text. */
  async readText(args: GitArguments, options?: GitRunOptions): Promise<string | undefined> {
    const bytes = await this.readBytes(args, options);
    return bytes && tryOrUndefined(() => decodeText(bytes));
  }

  /** Like {@link readText}, for output that `-z` separates with NUL. */
  async readRecords(args: GitArguments, options?: GitRunOptions): Promise<string[] | undefined> {
    const bytes = await this.readBytes(args, options);
    return bytes && tryOrUndefined(() => decodeNulTerminatedRecords(bytes));
  }

  /** Returns the stdout of git, or undefined if it fails or exceeds a limit. */
  async readBytes(
    [subcommand, ...args]: GitArguments,
    options: GitRunOptions = {},
  ): Promise<Uint8Array | undefined> {
    const overrides = FILTERING_SUBCOMMANDS.includes(subcommand)
      ? await (this.#filterOverrides ??= this.#listFilterOverrides())
      : [];
    return overrides &&
      await this.#runGit(
        [subcommand, ...SUBCOMMAND_OPTIONS[subcommand], ...args],
        overrides,
        options,
      );
  }

  /** Returns the settings that disable each configured filter, or undefined if that fails. */
  async #listFilterOverrides(): Promise<string[] | undefined> {
    if (!mayHaveOtherFilters(this.root, this.#options.environment)) {
      return LFS_FILTER_KEYS.map((key) => `${key}=`);
    }
    // One of the fixed settings always matches, so git exits with 0 if there is no filter.
    const pattern = String.raw`^filter\.|^core\.quotepath$`;
    const records = await this.readRecords(["config", "-z", "--name-only", pattern]);
    const keys = records?.filter((key) => key.startsWith("filter."));
    // `-c` splits at the first `=`, so it cannot override a key that contains one.
    return keys?.some((key) => key.includes("=")) ? undefined : keys?.map((key) => `${key}=`);
  }

  async #runGit(
    args: string[],
    overrides: string[],
    { directory = this.root, timeoutMs = DEFAULT_TIMEOUT_MS, ...options }: GitRunOptions,
  ): Promise<Uint8Array | undefined> {
    const { environment, signal, indexFile } = this.#options;
    const inherited = INHERITED_VARIABLES.filter((name) => environment[name] !== undefined)
      .map((name) => [name, environment[name]]);
    const result = await runBinarySubprocess(GIT_PROGRAM, [
      "--no-pager",
      "-C",
      directory,
      // Git would otherwise use a bare repository at `directory`, with a configuration of its own.
      `--git-dir=${this.root}/.git`,
      // The repository's `core.worktree` could name another directory.
      `--work-tree=${this.root}`,
      ...[...FIXED_SETTINGS, ...overrides].flatMap((setting) => ["-c", setting]),
      ...args,
    ], {
      ...options,
      timeoutMs,
      signal,
      environment: {
        ...Object.fromEntries(inherited),
        ...FIXED_VARIABLES,
        ...indexFile && { GIT_INDEX_FILE: indexFile },
      },
      inheritsEnvironment: false,
      requiresEndOfOutput: true,
    });
    return "failure" in result ? undefined : result.stdout;
  }
}
