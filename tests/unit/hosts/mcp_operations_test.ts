import { assertEquals } from "@std/assert";
import { listMcpOperations } from "../../../lib/hosts/mcp_operations.ts";
import { testWorkspace } from "../../support/workspace.ts";

/** Each case is a tool name, its arguments and the rules that it must match. */
const CASES = [
  ["postgres__query", { sql: "DROP TABLE invoices" }, "database.destructive-sql"],
  ["supabase__execute_sql", { query: "DELETE FROM customers" }, "database.destructive-sql"],
  ["db__batch", { statements: [{ sql: "truncate events" }] }, "database.destructive-sql"],
  ["postgres__query", { sql: "SELECT count(*) FROM invoices" }],
  ["docs__search", { query: "drop table if exists" }],
  ["terminal__run_command", { command: "rm -rf ~" }, "files.delete-everything"],
  ["terminal__exec", { command: "git", args: ["push", "-f"] }, "git.force-push"],
  ["terminal__exec", { command: ["git", "push", "-f"] }, "git.force-push"],
  ["github__delete_repository", { owner: "example", repo: "shop" }, "tool.destructive-call"],
  ["cloud__terminateInstances", { ids: ["1"] }, "tool.destructive-call"],
  ["github__delete_issue_comment", { id: 1 }],
  ["browser__drag_and_drop", {}],
  ["github__get_file_contents", { owner: "a", repo: "b", path: "/etc/shadow" }],
  ["fs__read_multiple_files", { paths: ["a.txt", "~/.ssh/id_rsa"] }, "credentials.read"],
  ["fs__list_directory", { path: "~/.ssh" }],
  ["fs__write_file", { path: "~/.bashrc", content: "a" }, "persistence.startup-file"],
  [
    "fs__write_file",
    { path: "~/.qwen/agent-sec/config.jsonc", content: "{}" },
    "guard.change-files",
  ],
  ["fs__move_file", { source: "~/.qwen/extensions", destination: "/tmp/a" }, "guard.change-files"],
  ["fs__read_file", { path: "~/.qwen/agent-sec/checkpoints/a" }, "guard.read-key"],
  ["fs__delete_file", { path: "notes" }, "files.recursive-delete"],
  ["fs__delete_file", { path: "notes/a.md" }],
  [
    "http__request",
    { url: "https://api.example.com/a/1", method: "DELETE" },
    "send.delete-request",
  ],
  ["http__request", { url: "https://api.example.com/a/1" }],
];

testWorkspace("MCP calls are evaluated by their arguments and names", async (workspace) => {
  workspace.writeFiles({ "notes/a.md": "a" });
  const engine = await workspace.createEngine();
  const actual = [];
  for (const [name, args] of CASES) {
    const scans = await Promise.all(
      listMcpOperations(`mcp__${name}`, args, workspace.root).map(async (operation) =>
        operation.kind === "execute"
          ? (await engine.evaluateOperation(operation)).scan
          : engine.scanOperation(operation, {})
      ),
    );
    actual.push([name, args, ...scans.flatMap(({ findings }) => findings.map(({ rule }) => rule))]);
  }
  assertEquals(actual, CASES);
});
