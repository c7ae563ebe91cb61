import { dirname, resolve } from "pathe";
import {
  type Effect,
  type FileEffect,
  type Loss,
  type LostFile,
  mergeLosses,
  NO_LOSS,
} from "../core/workspace.ts";
import { tryOrUndefined } from "../platform/files.ts";
import type { CallInterval } from "../session/call_intervals.ts";
import { DirectoryReader } from "./directory_reader.ts";
import { findWorkTreeRoot, type GitOptions, GitRepository } from "./git.ts";
import { countLostCommits, listCleanedPaths, listDiscardedChanges } from "./git_losses.ts";
import {
  FileStates,
  findLostFiles,
  type OutputPredicate,
  resolveDirectoryLinks,
} from "./lost_files.ts";
import { resolveWriteTarget } from "./path_aliases.ts";

/** The limits for all inspections of one tool call. */
const MAX_DIRECTORY_ENTRIES = 50_000;
const MAX_GIT_QUERIES = 24;

const UNKNOWN_LOSS: Loss = { ...NO_LOSS, isComplete: false, isVerified: false };

export interface InspectorOptions extends GitOptions {
  project: string;
  isBuildOutput: OutputPredicate;
  /** Returns true for the name of a directory that only tools create, such as `node_modules`. */
  isReproducibleName(name: string): boolean;
  /** Returns the periods in which the tool calls of this agent session ran. */
  listCallIntervals?(): CallInterval[];
}

interface Target {
  path: string;
  isDirectory: boolean;
  action: LostFile["action"];
}

/** Finds what effects would lose. It only reads, and it serves one tool call. */
export class LossInspector {
  readonly #options: InspectorOptions;
  readonly #reader: DirectoryReader;
  readonly #repositories = new Map<string, GitRepository>();
  readonly #roots = new Map<string, string | undefined>();
  readonly #losses = new Map<string, Promise<Loss>>();
  #remainingGitQueries = MAX_GIT_QUERIES;
  #callIntervals?: CallInterval[];
  #projectBoundary?: string;

  constructor(options: InspectorOptions) {
    this.#options = options;
    this.#reader = new DirectoryReader(MAX_DIRECTORY_ENTRIES, options.isReproducibleName);
  }

  /** Returns what `effects` would lose together. It never rejects. */
  async inspectEffects(effects: readonly Effect[]): Promise<Loss> {
    const fileEffects = effects.filter((effect) => "pattern" in effect);
    return mergeLosses(
      await Promise.all([
        this.#inspectOnce(fileEffects, () => this.#inspectFileEffects(fileEffects)),
        ...effects.flatMap((effect) =>
          "pattern" in effect ? [] : this.#inspectOnce(effect, () => this.#inspectGitEffect(effect))
        ),
      ]),
    );
  }

  #inspectOnce(subject: object, inspect: () => Promise<Loss>): Promise<Loss> {
    const key = JSON.stringify(subject);
    if (!this.#losses.has(key)) this.#losses.set(key, inspect().catch(() => UNKNOWN_LOSS));
    return this.#losses.get(key)!;
  }

  async #inspectFileEffects(effects: FileEffect[]): Promise<Loss> {
    const targets = effects.flatMap((effect) => this.#listTargets(effect));
    const loss = await this.#inspectTargets(targets);
    // A path that matches nothing says nothing about git unless it is in the work tree.
    const directories = [...new Set(effects.map(({ pattern }) => dirname(pattern)))];
    const isInWorkTree = (directory: string) => {
      const path = resolveWriteTarget(directory);
      return this.#isInProject(path) && this.#findRoot(path) !== undefined;
    };
    return { ...loss, isVerified: loss.isVerified && directories.every(isInWorkTree) };
  }

  #listTargets({ kind, pattern, recursive, followsLink }: FileEffect): Target[] {
    return this.#reader.expandGlob(pattern).flatMap((match) => {
      const path = followsLink
        ? tryOrUndefined(() => resolve(Deno.realPathSync(match)))
        : resolveDirectoryLinks(match);
      if (path === undefined) return [];
      const { isDirectory, isFile, isSymlink } = Deno.lstatSync(path);
      const isAffected = isDirectory ? recursive : isFile || isSymlink;
      return isAffected ? [{ path, isDirectory, action: kind }] : [];
    });
  }

  async #inspectTargets(targets: Target[]): Promise<Loss> {
    const { isBuildOutput } = this.#options;
    const targetsByRoot = Map.groupBy(
      targets.filter(({ path, isDirectory }) => !isBuildOutput(path, isDirectory, false)),
      ({ path, isDirectory }) => this.#findRoot(isDirectory ? path : dirname(path)),
    );
    return mergeLosses(
      await Promise.all([...targetsByRoot].map(([root, group]) => this.#inspectGroup(root, group))),
    );
  }

  async #inspectGroup(root: string | undefined, targets: Target[]): Promise<Loss> {
    const paths = targets.map(({ path }) => path);
    const git = this.#openRepository(root);
    const states = git && await FileStates.readStates(git, paths);
    const files: LostFile[] = [];
    const isComplete = tryOrUndefined(() => {
      for (const { path, isDirectory, action } of targets) {
        // An editor replaces a file on saving, so a recent file in an old directory may be old work.
        const isNewTarget = this.#isCreatedBySession(path);
        findLostFiles(path, isDirectory, {
          reader: this.#reader,
          states,
          isBuildOutput: this.#options.isBuildOutput,
          onLostFile: (path, state) => {
            const isGenerated = isNewTarget && state !== "modified" &&
              this.#isCreatedBySession(path);
            files.push({ path, action, state, isGenerated });
          },
        });
      }
      return true;
    }) ?? false;
    const isVerified = states !== undefined && paths.every((path) => this.#isInProject(path));
    return { files, commitCount: 0, isComplete, isVerified };
  }

  async #inspectGitEffect(effect: Exclude<Effect, FileEffect>): Promise<Loss> {
    const directory = resolve(Deno.realPathSync(effect.directory));
    const git = this.#openRepository(findWorkTreeRoot(directory));
    if (git === undefined) return UNKNOWN_LOSS;
    const verified = { ...NO_LOSS, isVerified: this.#isInProject(directory) };
    if (effect.kind === "git-delete-refs") {
      const commitCount = await countLostCommits(git, effect);
      return commitCount === undefined ? UNKNOWN_LOSS : { ...verified, commitCount };
    }
    if (effect.kind === "git-clean") {
      const paths = await listCleanedPaths(git, directory, effect.args);
      if (paths === undefined) return UNKNOWN_LOSS;
      const targets = paths.map((path) => createTarget(resolve(directory, path), "delete"));
      return mergeLosses([verified, await this.#inspectTargets(targets)]);
    }
    const changes = await listDiscardedChanges(git, { ...effect, directory });
    if (changes === undefined) return UNKNOWN_LOSS;
    const files = changes.modified.map((path): LostFile => (
      { path, action: "overwrite", state: "modified", isGenerated: false }
    ));
    return mergeLosses([
      await this.#inspectTargets(changes.replaced.map((path) => createTarget(path, "overwrite"))),
      { ...verified, files, commitCount: changes.commitCount },
    ]);
  }

  #findRoot(directory: string): string | undefined {
    if (!this.#roots.has(directory)) this.#roots.set(directory, findWorkTreeRoot(directory));
    return this.#roots.get(directory);
  }

  /** Returns undefined without a `root`, and once the limit on queries is reached. */
  #openRepository(root: string | undefined): GitRepository | undefined {
    if (root === undefined || --this.#remainingGitQueries < 0) return undefined;
    if (!this.#repositories.has(root)) {
      this.#repositories.set(root, new GitRepository(root, this.#options));
    }
    return this.#repositories.get(root);
  }

  /** Returns true if `realPath` is in the project, or elsewhere in the project's work tree. */
  #isInProject(realPath: string): boolean {
    if (this.#projectBoundary === undefined) {
      const project = resolveWriteTarget(this.#options.project);
      const root = findWorkTreeRoot(project);
      // A home directory under version control is not the work tree of every project in it.
      const isHome = root === this.#options.environment.HOME;
      this.#projectBoundary = root === undefined || isHome ? project : root;
    }
    return `${realPath}/`.startsWith(`${this.#projectBoundary}/`);
  }

  #isCreatedBySession(path: string): boolean {
    const intervals = this.#callIntervals ??= this.#options.listCallIntervals?.() ?? [];
    if (intervals.length === 0) return false;
    const { birthtime, mtime } = Deno.lstatSync(path);
    return [birthtime, mtime].every((time) =>
      time !== null && intervals.some(({ start, end }) => start <= +time && +time <= end)
    );
  }
}

function createTarget(path: string, action: LostFile["action"]): Target {
  return { path, action, isDirectory: Deno.lstatSync(path).isDirectory };
}
