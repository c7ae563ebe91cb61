import { assertEquals } from "@std/assert";
import { pathExists } from "../../../lib/platform/files.ts";
import { GitRepository } from "../../../lib/workspace/git.ts";
import { GitFixture } from "../../support/git.ts";

function testRepository(name, body) {
  Deno.test(name, async () => {
    const directory = Deno.realPathSync(Deno.makeTempDirSync());
    try {
      const fixture = new GitFixture(`${directory}/project`);
      const environment = { PATH: Deno.env.get("PATH"), HOME: directory };
      await body(fixture, new GitRepository(fixture.root, { environment }), directory);
    } finally {
      Deno.removeSync(directory, { recursive: true });
    }
  });
}

testRepository("GitRepository runs no configured program", async (fixture, git, directory) => {
  fixture.commitFiles({
    "a.txt": "a",
    "b.md": "b",
    ".gitattributes": "*.txt filter=x diff=x\n*.md filter=Y",
  });
  const marker = `${directory}/executed`;
  const keys =
    "core.fsmonitor core.pager filter.x.clean filter.Y.process diff.x.textconv diff.external";
  for (const key of keys.split(" ")) fixture.runGit("config", key, `touch ${marker}; false`);
  fixture.runGit("config", "filter.x.required", "true");
  fixture.writeFiles({ "a.txt": "x", "b.md": "y" });
  const index = Deno.readFileSync(`${fixture.root}/.git/index`);

  assertEquals(await git.readRecords(["status", "-z"]), [" M a.txt", " M b.md"]);
  assertEquals(await git.readRecords(["ls-files", "-z", "--modified"]), ["a.txt", "b.md"]);
  assertEquals((await git.readText(["diff-index", "-p", "HEAD"])).includes("+x"), true);
  assertEquals((await git.readText(["log", "-p"])).includes("+a"), true);
  assertEquals(pathExists(marker), false);
  assertEquals(Deno.readFileSync(`${fixture.root}/.git/index`), index);
});

testRepository(
  "GitRepository disables a filter wherever it is defined",
  async (fixture, _, home) => {
    fixture.commitFiles({
      "a.txt": "a",
      ".gitattributes": "a.txt filter=lfs\nb.txt filter=LFS\nc.txt filter=x",
    });
    fixture.commitFiles({ "b.txt": "b", "c.txt": "c" });
    fixture.runGit("init", "--bare", "embedded");
    fixture.writeFiles({ "a.txt": "x", "b.txt": "x", "c.txt": "x" });
    const marker = `${home}/executed`;
    const defineFilter = (name) => `[filter "${name}"]\nclean = touch ${marker}\n`;
    Deno.writeTextFileSync(`${home}/included`, defineFilter("x"));
    const cases = [
      [".git/config", defineFilter("lfs")],
      [".git/config", defineFilter("LFS")],
      [".git/config", `[include]\npath = ${home}/included\n`],
      ["../.gitconfig", defineFilter("x")],
      ["embedded/config", defineFilter("x")],
    ];
    for (const [path, text] of cases) {
      fixture.writeFiles({ [path]: text });
      const git = new GitRepository(fixture.root, {
        environment: { PATH: Deno.env.get("PATH"), HOME: home },
      });
      const changes = await git.readRecords(["status", "-z", "-uno"], {
        directory: `${fixture.root}/embedded`,
      });
      assertEquals(
        [changes, pathExists(marker)],
        [[" M a.txt", " M b.txt", " M c.txt"], false],
        text,
      );
      fixture.writeFiles({ [path]: "" });
    }
  },
);

testRepository("GitRepository refuses a filter that it cannot disable", async (fixture, git) => {
  fixture.commitFiles({ "a.txt": "a" });
  fixture.runGit("config", "filter.a=b.clean", "cat");
  assertEquals(await git.readRecords(["status", "-z"]), undefined);
});

testRepository("GitRepository only previews git clean", async (fixture, git) => {
  fixture.writeFiles({ "说明.txt": "a" });
  assertEquals(await git.readText(["clean", "-f"]), "Would remove 说明.txt\n");
  assertEquals(pathExists(`${fixture.root}/说明.txt`), true);
});

testRepository("GitRepository returns undefined past maxOutputBytes", async (fixture, git) => {
  fixture.commitFiles({ "a.txt": "a".repeat(100) });
  assertEquals(
    await git.readText(["cat-file", "blob", ":a.txt"], { maxOutputBytes: 10 }),
    undefined,
  );
});
