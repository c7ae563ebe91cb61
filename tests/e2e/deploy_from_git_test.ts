import { Buffer } from "node:buffer";
import { cpSync } from "node:fs";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { basename, dirname, join } from "pathe";
import { ROOT, TOOLCHAIN } from "../../scripts/toolchain/paths.ts";
import { requireSuccess } from "../../scripts/toolchain/process.ts";
import { assertSecretIsRedacted } from "../support/installation.ts";
import { QwenFixture } from "../support/qwen.ts";

/** Creates a repository of the files in this work tree, committed or not. */
async function createRepositorySnapshot(host: QwenFixture): Promise<string> {
  const repository = join(host.root, "agent-sec.git");
  const generated = [".git", ".toolchain", "dist"].map((name) => join(ROOT, name));
  cpSync(ROOT, repository, { recursive: true, filter: (path) => !generated.includes(path) });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Snapshot"]]) {
    requireSuccess("git", await host.runProgram("git", args, "", { cwd: repository }));
  }
  return repository;
}

/** Links the toolchain into `checkout`, to avoid a second download. */
function shareToolchain(checkout: string): void {
  Deno.symlinkSync(TOOLCHAIN, join(checkout, ".toolchain"));
}

/** Qwen Code takes no file:// URL, so git's own CGI program serves the repository on loopback. */
function serveRepository(repository: string): Deno.HttpServer<Deno.NetAddr> {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    const backend = new Deno.Command("git", {
      args: ["http-backend"],
      stdin: "piped",
      stdout: "piped",
      env: {
        GIT_PROJECT_ROOT: dirname(repository),
        GIT_HTTP_EXPORT_ALL: "1",
        REQUEST_METHOD: request.method,
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        CONTENT_TYPE: request.headers.get("content-type") ?? "",
      },
    }).spawn();
    await (request.body?.pipeTo(backend.stdin) ?? backend.stdin.close());
    const reply = Buffer.from((await backend.output()).stdout);
    const headEnd = reply.indexOf("\r\n\r\n");
    const head = reply.toString("latin1", 0, headEnd).split("\r\n");
    return new Response(reply.subarray(headEnd + 4), {
      headers: head.map((line) => line.split(": ")),
    });
  });
}

Deno.test("a clone deploys, and the guard outlives the clone", async () => {
  using host = await QwenFixture.create();
  const clone = join(host.home, "my clone");
  requireSuccess(
    "git",
    await host.runProgram("git", [
      "clone",
      `file://${await createRepositorySnapshot(host)}`,
      clone,
    ]),
  );
  shareToolchain(clone);
  requireSuccess("deploy", await host.runProgram(join(clone, "scripts/deploy.sh"), []));
  Deno.removeSync(clone, { recursive: true });
  await assertSecretIsRedacted(host);
});

Deno.test("an install from a git URL names the command that completes it", async () => {
  using host = await QwenFixture.create();
  const repository = await createRepositorySnapshot(host);
  await using server = serveRepository(repository);
  const url = `http://127.0.0.1:${server.addr.port}/${basename(repository)}`;
  requireSuccess("qwen", await host.runQwen(["extensions", "install", url, "--consent"]));

  const unbuilt = await host.runPrompt("Hello");
  assertEquals(unbuilt.code, 0);
  assertStringIncludes(unbuilt.stderr, "it checked nothing");
  const command = unbuilt.stderr.match(/run: (.+)/)?.[1];
  assert(command, unbuilt.stderr);

  shareToolchain(host.installDirectory);
  assertStringIncludes(
    requireSuccess(command, await host.runProgram("sh", ["-c", command])),
    "Completed",
  );
  await assertSecretIsRedacted(host);
  assert(!(await host.runPrompt("Hello")).stderr.includes("checked nothing"));
});
