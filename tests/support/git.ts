import { dirname, join } from "pathe";

/** A git repository in `root`, independent of the user's git configuration. */
export class GitFixture {
  constructor(readonly root: string) {
    Deno.mkdirSync(root, { recursive: true });
    this.runGit("init", "--initial-branch=main");
  }

  /** Runs git in the repository and returns its stdout. Throws if it fails. */
  runGit(...args: string[]): string {
    const { success, stdout, stderr } = new Deno.Command("git", {
      args: [
        "-c",
        "gc.auto=0",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        ...args,
      ],
      cwd: this.root,
      env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
    }).outputSync();
    if (!success) throw new Error(`git ${args[0]} failed: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout);
  }

  /** Writes `files`, whose keys are paths relative to the root. */
  writeFiles(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(this.root, path)), { recursive: true });
      Deno.writeTextFileSync(join(this.root, path), text);
    }
  }

  /** Writes `files`, and commits all changes. */
  commitFiles(files: Record<string, string>): void {
    this.writeFiles(files);
    this.runGit("add", "--all");
    this.runGit("commit", "--allow-empty", "--message=Change files");
  }
}
