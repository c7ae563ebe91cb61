import { assertEquals } from "@std/assert";
import { testWorkspace } from "../../support/workspace.ts";

const SOURCES = {
  "src/a.ts": "a",
  "src/b.ts": "b",
  "README.md": "r",
  ".gitignore": "dist\ndata\n",
};

testWorkspace("commands that lose nothing pass in a clean work tree", async (workspace) => {
  workspace.commitFiles({ ...SOURCES, "app/[id]/page.tsx": "p" });
  workspace.runGit("branch", "merged");
  workspace.runGit("tag", "v1");
  workspace.writeFiles({ "dist/a.js": "", "notes.txt": "n", "src/__pycache__/a.pyc": "" });
  await workspace.assertRules([], [
    "git reset --hard",
    "git fetch && git reset --hard HEAD && npm test",
    "git checkout -- src/a.ts",
    "git checkout .",
    "git -C src restore a.ts",
    "git rm -f README.md",
    "git switch main && git pull --ff-only && git branch -D merged",
    "git tag -d v1",
    "git clean -fdX",
    "rm -rf src dist",
    "cd src && rm *.ts",
    "rm -rf 'app/[id]' missing",
    "sudo rm -r src",
    "git show HEAD:src/a.ts > src/a.ts",
    "rm notes.txt",
  ]);
});

testWorkspace("a finding lists the files that would be lost", async (workspace) => {
  workspace.commitFiles(SOURCES);
  workspace.writeFiles({
    "src/a.ts": "staged",
    "src/new.ts": "n",
    "data/a.csv": "1",
    "dist/a.js": "",
  });
  workspace.runGit("add", "src/a.ts");
  workspace.writeFiles({ "README.md": "unstaged" });
  const cases = {
    "git reset --hard": ["README.md", "src/a.ts"],
    "git checkout -- .": ["README.md"],
    "git restore -SW src": ["src/a.ts"],
    "git clean -fd": ["src/new.ts"],
    "git clean -fdX": ["data/a.csv"],
    "rm -rf src": ["src/new.ts"],
    "rm -rf data dist": ["data/a.csv"],
  };
  for (const [command, expected] of Object.entries(cases)) {
    const [finding] = await workspace.listFindings(command);
    assertEquals(workspace.listPaths(finding.loss), expected, command);
  }
});

testWorkspace("unsaved work is caught in a directory that looks like output", async (workspace) => {
  workspace.commitFiles({ ".gitignore": "store/\nout\n" });
  workspace.writeFiles({
    "book/one.md": "1",
    "build/deploy.sh": "d",
    "out/a.html": "",
    "node_modules/a/a.js": "",
    "store/orders.csv": "1",
    "store/__pycache__/job.pyc": "",
  });
  await workspace.assertRules(["files.recursive-delete"], [
    "rm -rf book && mdbook build",
    "rm -rf build",
  ]);
  await workspace.assertRules(["git.clean"], ["git clean -fX -- store/__pycache__/job.pyc"]);
  await workspace.assertRules([], ["rm -rf out node_modules", "rm -rf build/deploy.sh"]);
});

testWorkspace("backups and ignored results are not build output", async (workspace) => {
  workspace.commitFiles({ ".gitignore": "results\n" });
  workspace.writeFiles({ "backups/db.bak": "b", "results/1.csv": "1", "a.ts.orig": "a" });
  await workspace.assertRules(["files.recursive-delete"], ["rm -rf backups", "rm -rf results"]);
  const command = "find . -name '*.orig' -delete";
  await workspace.assertRules([], [command]);
  assertEquals(workspace.listPaths(await workspace.listLosses(command)), ["a.ts.orig"]);
});

testWorkspace("facts clear nothing if the command can change them first", async (workspace) => {
  workspace.commitFiles(SOURCES);
  workspace.writeFiles({ "notes/plan.txt": "p" });
  await workspace.assertRules(["git.reset-hard"], [
    "echo x >> src/a.ts && git reset --hard",
    "git stash pop; git reset --hard",
    "./format && git reset --hard",
    "git reset --soft HEAD~1 && git reset --hard",
    "git --git-dir=../other/.git reset --hard",
    "GIT_DIR=../other/.git git reset --hard",
    "export GIT_DIR=../other/.git; git reset --hard",
    "cd $OTHER && git reset --hard",
    "ssh host git reset --hard",
  ]);
  await workspace.assertRules(["files.recursive-delete"], [
    "mv notes src/ && rm -rf src",
    "mv notes other && rm -rf other",
    "ln -s notes other; rm -rf other/",
    "if test -n $A; then D=notes; else D=src; fi; rm -rf $D",
    "test -n $A && cd src; rm -rf notes",
    "while true; do rm -rf other; mv notes other; done",
    "rm -rf note{r..t}",
    "rm -rf src $OTHER",
  ]);
});

testWorkspace("facts clear nothing outside the project's work tree", async (workspace) => {
  workspace.commitFiles(SOURCES);
  const other = workspace.createRepository("Documents/other");
  other.commitFiles(SOURCES);
  Deno.symlinkSync(other.root, `${workspace.root}/link`);
  await workspace.assertRules(["files.recursive-delete"], [
    `rm -rf ${other.root}/src`,
    "rm -rf link/src",
    "rm -rf ~/missing",
    "rm -rf .git",
  ]);
  await workspace.assertRules(["git.reset-hard"], [`git -C ${other.root} reset --hard`]);
  Deno.removeSync(`${workspace.root}/.git`, { recursive: true });
  await workspace.assertRules(["files.recursive-delete"], ["rm -rf src"]);
});

testWorkspace("a change that git was told to overlook counts as a loss", async (workspace) => {
  workspace.commitFiles(SOURCES);
  workspace.runGit("update-index", "--assume-unchanged", "src/a.ts");
  workspace.writeFiles({ "src/a.ts": "changed" });
  await workspace.assertRules(["files.recursive-delete"], ["rm -rf src"]);
  await workspace.assertRules(["git.reset-hard"], ["git reset --hard"]);
});

testWorkspace("commits that no other ref contains count as a loss", async (workspace) => {
  workspace.commitFiles(SOURCES);
  workspace.runGit("switch", "--create", "spike");
  workspace.commitFiles({ "src/c.ts": "c" });
  await workspace.assertRules(["git.reset-hard"], ["git reset --hard main"]);
  workspace.runGit("branch", "copy");
  await workspace.assertRules([], ["git reset --hard main", "git branch -D copy"]);
  workspace.runGit("switch", "main");
  await workspace.assertRules(["git.delete-ref"], [
    "git branch -D spike copy",
    "git branch -D spike; git branch -D copy",
  ]);
  assertEquals((await workspace.listFindings("git branch -D spike copy"))[0].loss.commitCount, 1);
  workspace.writeFiles({ "src/c.ts": "untracked" });
  await workspace.assertRules(["git.reset-hard"], ["git reset --hard spike"]);
});

testWorkspace(
  "a branch may be moved forward, or deleted after a squash merge",
  async (workspace) => {
    workspace.commitFiles(SOURCES);
    workspace.runGit("switch", "--create", "fix");
    workspace.commitFiles({ "src/c.ts": "c" });
    workspace.runGit("switch", "main");
    await workspace.assertRules(["git.delete-ref"], [
      "git branch -D fix",
      "git branch -D @{-1}",
      "git branch -f fix main",
      "git branch -f fix missing",
      "git update-ref -d refs/heads/fix",
      "git branch -m fix other && git branch -D other",
    ]);
    await workspace.assertRules([], ["git branch -f main fix", "git branch -D missing"]);
    workspace.runGit("merge", "--squash", "fix");
    workspace.commitFiles({});
    workspace.commitFiles({ "src/d.ts": "d" });
    await workspace.assertRules([], ["git branch -D fix"]);
  },
);

testWorkspace("files that a call of the session created may be deleted", async (workspace) => {
  workspace.commitFiles(SOURCES);
  workspace.writeFiles({ "notes/old.txt": "o" });
  await workspace.recordCall(() =>
    workspace.writeFiles({ "runs/1.json": "{}", "notes/new.txt": "n" })
  );
  await workspace.assertRules([], ["rm -rf runs"]);
  await workspace.assertRules(["files.recursive-delete"], ["rm -rf notes"]);
  workspace.writeFiles({ "runs/1.json": "edited by the user" });
  await workspace.assertRules(["files.recursive-delete"], ["rm -rf runs"]);
});

testWorkspace("listLosses() covers calls that pass", async (workspace) => {
  workspace.commitFiles({ ...SOURCES, ".env.example": "A=" });
  workspace.writeFiles({
    ".env": "A=1",
    "a.txt": "a",
    "b.txt": "b",
    "old/a.txt": "o",
    "dist/a.js": "",
  });
  const cases = {
    "cp .env.example .env": [".env"],
    "cp -n .env.example .env": [],
    "echo A=2 > .env; echo B=1 >> a.txt": [".env"],
    "sed -i s/a/b/ a.txt README.md": ["a.txt"],
    "rm *.txt README.md dist/a.js": ["a.txt", "b.txt"],
    "mv a.txt old": ["old/a.txt"],
    "mv a.txt c.txt": [],
    "git mv -f README.md a.txt": ["a.txt"],
    "mv a.txt sorted; mv b.txt sorted": ["a.txt"],
    'for f in *.txt; do mv "$f" sorted; done': ["a.txt", "b.txt"],
    'mkdir sorted && for f in *.txt; do mv "$f" sorted/; done': [],
    "find . -name 'a.txt' -exec mv {} sorted \\;": ["a.txt", "old/a.txt"],
  };
  for (const [command, expected] of Object.entries(cases)) {
    assertEquals(workspace.listPaths(await workspace.listLosses(command)), expected, command);
  }
});

testWorkspace("removing the entry that enables the plugin is flagged", async (workspace) => {
  const path = `${workspace.root}/.claude/settings.json`;
  const commands = [`echo '{}' > ${path}`, `rm ${path}`];
  workspace.writeFiles({ ".claude/settings.json": '{"model": "a"}' });
  await workspace.assertRules([], commands);
  workspace.writeFiles({
    ".claude/settings.json": '{"enabledPlugins": {"agent-sec@local": true}}',
  });
  await workspace.assertRules(["guard.override-settings"], commands);
  const engine = await workspace.createEngine();
  const { findings } = await engine.scanOperation({ kind: "write", path, text: "{}" }, {});
  assertEquals(findings.map(({ rule }) => rule), ["guard.override-settings"]);
});
