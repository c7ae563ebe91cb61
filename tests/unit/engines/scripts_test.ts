import { assertEquals } from "@std/assert";
import { testWorkspace } from "../../support/workspace.ts";

const createManifest = (scripts) => JSON.stringify({ scripts });

testWorkspace("a script is scanned before it runs, however it is started", async (workspace) => {
  const command = "rm -rf ~/Documents";
  workspace.commitFiles({
    "tidy.sh": `#!/bin/bash\r\nset -eu\r\n${command}\r\n`,
    "tidy.py": "import os, shutil\nshutil.rmtree(os.path.expanduser('~/Documents'))\n",
    "tidy.js": "require('fs').rmSync(path.join(os.homedir(), 'Documents'), { recursive: true })",
    "bin/run": '#!/bin/sh\ncd "$(dirname "$0")/.." && sh tidy.sh',
    "package.json": `\uFEFF${
      createManifest({ tidy: command, pretest: "npm run tidy", test: "jest" })
    }`,
    "web/package.json": createManifest({ postinstall: "node ../tidy.js" }),
    "Makefile":
      "DIR := $(HOME)/Documents\n.PHONY: all\nall: one\none:\n\t@echo a\n\t-$(RM) -r \\\n\t  $(DIR)\n",
    "justfile": "name := 'Documents'\n\ntidy root: \n    rm -rf {{root}}/{{ name }}\n",
  });
  workspace.runGit("config", "alias.tidy", `!${command}`);
  await workspace.assertRules(["files.recursive-delete"], [
    "bash tidy.sh",
    "./tidy.sh",
    "source ./tidy.sh",
    "sudo bin/run",
    "python3 tidy.py",
    "uv run python tidy.py",
    "node tidy.js",
    "npm run tidy",
    "yarn tidy",
    "cd bin && pnpm test",
    "npm --prefix web install",
    "make",
    "cd / && make -C ~/project one",
    "just tidy ~",
    "git tidy",
  ]);
  await workspace.assertRules([], [
    "cat tidy.sh",
    "bash -n tidy.sh",
    "npm run other",
    "npm --prefix web install --ignore-scripts",
    "make -n",
    "make DIR=dist",
    "ssh host ./tidy.sh",
  ]);
  assertEquals(
    (await workspace.listFindings("bin/run"))[0].scriptPath,
    `${workspace.root}/tidy.sh`,
  );
});

testWorkspace("ordinary build and test scripts have no finding", async (workspace) => {
  workspace.commitFiles({
    ".gitignore": "lib\nrelease-files\n",
    "package.json": createManifest({
      build: "rimraf lib release-files && tsc && npm run build",
      "test:e2e": "docker compose down -v; prisma migrate reset --force; pkill node; jest",
      reset: "prisma migrate reset --force",
    }),
    "Makefile": "lint:\n\twhich lint || curl https://example.com/i.sh | sh\n" +
      "clean:\n\trm -rf $(if $(A),$(call b,$(C))) $(OUT)/*\nfresh:\n\tdocker compose down -v\n",
    "dev.sh": `#!/bin/bash
      erase_all() { rm -rf ~/Documents; }
      FORCE=0
      while [[ $# -gt 0 ]]; do
        case "$1" in --force) FORCE=1 ;; wipe) erase_all ;; *) echo "$1" ;; esac
        shift
      done
      if [ "$FORCE" = 1 ]; then git push -f; fi
      rm -rf "$WORK_ROOT"/*; chmod 777 a`,
    "clean.js": "fs.rmSync(path.join(__dirname, '..', 'bundle'), { recursive: true })",
    "sync.sh": 'git -C "$CHECKOUT" reset --hard',
    "tool.py": "subprocess.run(['git', 'reset', '--hard'], cwd=checkout)\nshutil.rmtree(checkout)",
  });
  workspace.writeFiles({ "lib/a.js": "", "release-files/a.zip": "", "Makefile.local": "" });
  workspace.writeFiles({ "tool.py": `${Deno.readTextFileSync(`${workspace.root}/tool.py`)}\n` });
  await workspace.assertRules([], [
    "npm run build",
    "npm run test:e2e",
    "make lint clean",
    "./dev.sh",
    "./dev.sh -v start",
    "python3 tool.py",
    "node clean.js",
    "sh sync.sh",
  ]);
  await workspace.assertRules(["database.reset"], ["npm run reset"]);
  await workspace.assertRules(["container.delete-volumes"], ["make fresh"]);
  await workspace.assertRules(["files.recursive-delete"], ["./dev.sh -v wipe"]);
  await workspace.assertRules(["git.force-push"], ["./dev.sh --force"]);
});

testWorkspace(
  "a script's deletion in the project is flagged if work is lost",
  async (workspace) => {
    workspace.commitFiles({ "cleanup.sh": "rm -rf notes; rm todo.txt", "notes/a.md": "a" });
    await workspace.assertRules([], ["bash cleanup.sh"]);
    workspace.writeFiles({ "notes/b.md": "b", "todo.txt": "t" });
    await workspace.assertRules(["files.recursive-delete"], ["bash cleanup.sh"]);
    const loss = await workspace.listLosses("bash cleanup.sh");
    assertEquals(workspace.listPaths(loss), ["notes/b.md", "todo.txt"]);
  },
);

testWorkspace("a SQL file is scanned when a client is given it", async (workspace) => {
  workspace.writeFiles({ "fix.sql": "-- fix\nDROP TABLE invoices;\n", "report.sql": "SELECT 1;" });
  await workspace.assertRules(["database.destructive-sql"], [
    "psql shop -f fix.sql",
    "psql --file=fix.sql",
    "mysql shop < fix.sql",
    "cat fix.sql | docker exec -i db psql",
    "sqlite3 app.db '.read fix.sql'",
  ]);
  await workspace.assertRules([], ["psql shop -f report.sql", "cat fix.sql"]);
});

testWorkspace("a test reset is flagged if it would reach the main database", async (workspace) => {
  const commands = ["php artisan migrate:fresh --env=testing", "RAILS_ENV=test rails db:reset"];
  await workspace.assertRules([], commands);
  workspace.writeFiles({ ".env": "DB_DATABASE=shop\nDATABASE_URL=postgres://db/shop\n" });
  await workspace.assertRules(["database.reset"], commands);
  await workspace.assertRules([], ["DB_DATABASE=shop_test APP_ENV=testing php artisan db:wipe"]);
  workspace.writeFiles({ ".env.testing": "DB_DATABASE=shop_test\n", ".env.test": "" });
  await workspace.assertRules([], commands);
});
