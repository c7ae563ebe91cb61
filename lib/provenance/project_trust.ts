import type { Session, SessionList } from "../session/session.ts";
import { findWorkTreeRoot, type GitOptions, GitRepository } from "../workspace/git.ts";
import { extractDestinations } from "./destinations.ts";
import { DestinationMemory } from "./memory.ts";
import { DEPENDENCY_DIRECTORIES } from "./untrusted_sources.ts";

const BASELINE: SessionList<{ commit?: string }> = { name: "provenance-baseline" };
/** Digests would not do: git needs the paths, and they are relative to the work tree. */
const DISTRUSTED_FILES: SessionList<{ path: string }> = { name: "distrusted-files" };
const MAX_GREP_BYTES = 4 * 1024 * 1024;

/**
 * The destinations that the project itself names. They are taken from the state before the first
 * untrusted text, so that the agent cannot make one trusted by committing it or adding a remote.
 */
export class ProjectTrust {
  readonly #session: Session;
  readonly #repository: GitRepository | undefined;

  constructor(session: Session, directory: string, options: GitOptions) {
    const root = findWorkTreeRoot(directory);
    this.#session = session;
    this.#repository = root === undefined ? undefined : new GitRepository(root, options);
  }

  /** Stores the current commit and trusts the current remotes, once for each session. */
  async captureBaseline(): Promise<void> {
    if (this.#session.readItems(BASELINE).length > 0) return;
    const [commit, remoteUrls] = await Promise.all([
      this.#repository?.readText(["rev-parse", "--verify", "--quiet", "HEAD"]),
      this.listRemoteUrls(),
    ]);
    new DestinationMemory(this.#session).addTrusted(extractDestinations(remoteUrls.join(" ")));
    this.#session.appendItems(BASELINE, [{ commit: commit?.trim() }]);
  }

  /** Returns the URLs of the remote `name`, or of all remotes. */
  async listRemoteUrls(name?: string): Promise<string[]> {
    const pattern = String.raw`^remote\..*\.(push)?url$`;
    const records = await this.#repository?.readRecords(["config", "-z", pattern]) ?? [];
    return records.map((record) => record.split("\n"))
      .filter(([key]) => name === undefined || key.startsWith(`remote.${name}.`))
      .map(([, url]) => url);
  }

  /** Excludes the file at `path` from {@link isCommitted}, because it contains an injection. */
  distrustFile(path: string): void {
    if (this.#repository && path.startsWith(`${this.#repository.root}/`)) {
      this.#session.appendItems(DISTRUSTED_FILES, [{
        path: path.slice(this.#repository.root.length + 1),
      }]);
    }
  }

  /** Returns true if a file of the baseline commit names the destination `key`. */
  async isCommitted(key: string): Promise<boolean> {
    const commit = this.#session.readItems(BASELINE)[0]?.commit;
    if (commit === undefined) return false;
    const exclusions = [
      ...DEPENDENCY_DIRECTORIES.map((name) => `:(exclude,glob)**/${name}/**`),
      ...this.#session.readItems(DISTRUSTED_FILES).map(({ path }) => `:(exclude,literal)${path}`),
    ];
    // The pattern goes through stdin, because it can contain a secret.
    const lines = await this.#repository?.readText(
      ["grep", "-h", "-I", "-i", "-F", "-f", "-", commit, "--", ...exclusions],
      { input: `${key.slice(key.indexOf("/") + 1)}\n`, maxOutputBytes: MAX_GREP_BYTES },
    );
    return extractDestinations(lines ?? "").has(key);
  }
}
