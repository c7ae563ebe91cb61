import { assertEquals } from "@std/assert";
import { findMemoDirectory } from "../../../lib/memo/layout.ts";
import { pathExists } from "../../../lib/platform/files.ts";
import { writeMemo } from "../../support/memo.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("a Memo is found from below, within the work tree or the host's project", () => {
  using sandbox = new Sandbox();
  const memo = writeMemo(sandbox);
  const below = `${sandbox.project}/src/deep`;
  // The temporary directory may itself be inside a Git work tree.
  const existsInSandbox = (path) => path.startsWith(sandbox.root) && pathExists(path);
  assertEquals(findMemoDirectory(sandbox.project, sandbox.project, existsInSandbox), memo);
  assertEquals(findMemoDirectory(below, below, existsInSandbox), undefined);
  assertEquals(findMemoDirectory(below, sandbox.project, existsInSandbox), memo);
  sandbox.writeFile(".git/HEAD", "");
  assertEquals(findMemoDirectory(below), memo);
});

Deno.test("a worktree has its own Memo or none, never the original checkout's", () => {
  using sandbox = new Sandbox();
  writeMemo(sandbox);
  const worktree = `${sandbox.project}/.claude/worktrees/fix`;
  sandbox.writeFile(`${worktree}/.git`, "gitdir: elsewhere");
  assertEquals(findMemoDirectory(worktree, sandbox.project), undefined);
  sandbox.writeFile(`${worktree}/.harness/status.md`, "");
  assertEquals(findMemoDirectory(`${worktree}/src`, sandbox.project), `${worktree}/.harness`);
});

Deno.test("a directory written with backslashes leads to the same Memo", () => {
  using sandbox = new Sandbox();
  const memo = writeMemo(sandbox);
  assertEquals(
    findMemoDirectory(`${sandbox.project.replaceAll("/", "\\")}\\src`, sandbox.project),
    memo,
  );
});
