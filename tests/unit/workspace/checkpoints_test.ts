import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { readdirSync } from "node:fs";
import {
  CheckpointTooLargeError,
  createCheckpoint,
} from "../../../lib/workspace/checkpoints/create.ts";
import { pruneCheckpoints } from "../../../lib/workspace/checkpoints/prune.ts";
import { listCheckpoints } from "../../../lib/workspace/checkpoints/read.ts";
import { restoreCheckpoint } from "../../../lib/workspace/checkpoints/restore.ts";
import { CheckpointStore, DAY_MS, MEGABYTE } from "../../../lib/workspace/checkpoints/store.ts";
import { Sandbox } from "../../support/sandbox.ts";

function openStore(sandbox, limits = {}) {
  return new CheckpointStore(`${sandbox.stateDirectory}/checkpoints`, {
    maxCheckpointBytes: MEGABYTE,
    maxStoreBytes: MEGABYTE,
    retentionMs: DAY_MS,
    mayDelete: true,
    ...limits,
  });
}

function savePaths(store, { project }, ...names) {
  const targets = names.map((name) => ({ path: `${project}/${name}` }));
  return createCheckpoint(store, { project, command: "rm", targets });
}

/** Returns the type, mode and content of everything below `directory`, by name. */
function describeTree(directory) {
  return Object.fromEntries(Array.from(Deno.readDirSync(directory), ({ name }) => {
    const path = `${directory}/${name}`;
    const { isSymlink, isFile, mode } = Deno.lstatSync(path);
    if (isSymlink) return [name, Deno.readLinkSync(path)];
    return [name, [mode, isFile ? [...Deno.readFileSync(path)] : describeTree(path)]];
  }));
}

function writeTree(path, node) {
  if (node.target) return Deno.symlinkSync(node.target, path);
  if (node.bytes) Deno.writeFileSync(path, node.bytes);
  else Deno.mkdirSync(path);
  for (const [name, child] of Object.entries(node.children ?? {})) {
    writeTree(`${path}/${name}`, child);
  }
  Deno.chmodSync(path, node.mode);
}

const arbitraryName = fc.constantFrom("a", "a.b", "a b", "汉", "x\\y", "line\nbreak");
const { arbitraryTree } = fc.letrec((tie) => ({
  arbitraryTree: fc.oneof(
    { maxDepth: 3 },
    fc.record({ bytes: fc.uint8Array(), mode: fc.constantFrom(0o400, 0o644, 0o755) }),
    fc.record({ target: fc.constantFrom("a", "..", "missing") }),
    fc.record({
      children: fc.dictionary(arbitraryName, tie("arbitraryTree")),
      mode: fc.constant(0o750),
    }),
  ),
}));

Deno.test("restoring brings back any tree over any other, and loses neither", async () => {
  const containsTree = (actual, expected) =>
    Object.entries(expected).every(([name, node]) =>
      typeof node === "string" || Array.isArray(node[1])
        ? JSON.stringify(actual[name]) === JSON.stringify(node)
        : actual[name]?.[0] === node[0] && containsTree(actual[name][1], node[1])
    );
  await fc.assert(
    fc.asyncProperty(arbitraryTree, arbitraryTree, async (original, replacement) => {
      using sandbox = new Sandbox();
      const store = openStore(sandbox);
      const path = `${sandbox.project}/root`;
      writeTree(path, original);
      const before = describeTree(sandbox.project);
      const checkpoint = await savePaths(store, sandbox, "root");
      fc.pre(checkpoint !== undefined);
      Deno.removeSync(path, { recursive: true });
      writeTree(path, replacement);
      const after = describeTree(sandbox.project);
      const { backup } = await restoreCheckpoint(store, checkpoint);
      assert(containsTree(describeTree(sandbox.project), before));
      assertEquals((await restoreCheckpoint(store, checkpoint)).restoredEntries, []);
      if (backup) await restoreCheckpoint(store, backup);
      assert(containsTree(describeTree(sandbox.project), after));
    }),
    { seed: 3, numRuns: 100 },
  );
});

Deno.test("the store is owner-only, and holds equal contents once", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  for (const name of ["a", "b"]) sandbox.writeFile(name, "same", 0o644);
  await savePaths(store, sandbox, "a", "b");
  await savePaths(store, sandbox, "a");
  assertEquals(store.listObjectHashes().length, 1);
  for (const name of ["", ...readdirSync(store.directory, { recursive: true })]) {
    assertEquals(Deno.statSync(`${store.directory}/${name}`).mode & 0o077, 0);
  }
});

Deno.test("a deleted parent directory is restored with its mode", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  sandbox.writeFile("private/keys/a", "a");
  Deno.chmodSync(`${sandbox.project}/private`, 0o710);
  const before = describeTree(sandbox.project);
  const checkpoint = await savePaths(store, sandbox, "private/keys/a");
  Deno.removeSync(`${sandbox.project}/private`, { recursive: true });
  await restoreCheckpoint(store, checkpoint);
  assertEquals(describeTree(sandbox.project), before);
});

Deno.test("an object that a killed writer truncated is replaced by the next checkpoint", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  sandbox.writeFile("a", "the whole text");
  const objectPath = store.getObjectPath(
    (await savePaths(store, sandbox, "a")).entries.at(-1).sha256,
  );
  Deno.truncateSync(objectPath, 3);
  await savePaths(store, sandbox, "a");
  assertEquals(Deno.readTextFileSync(objectPath), "the whole text");
});

Deno.test("a damaged copy, or a parent that became a link, changes nothing", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  for (const name of ["a", "docs/b"]) sandbox.writeFile(name, name);
  const checkpoint = await savePaths(store, sandbox, "a", "docs/b");
  for (const name of ["a", "docs"]) {
    Deno.removeSync(`${sandbox.project}/${name}`, { recursive: true });
  }
  Deno.symlinkSync(sandbox.bin, `${sandbox.project}/docs`);
  await assertRejects(() => restoreCheckpoint(store, checkpoint), Error, "no longer a directory");
  Deno.removeSync(`${sandbox.project}/docs`);
  sandbox.writeFile(store.getObjectPath(checkpoint.entries.at(-1).sha256), "other");
  await assertRejects(() => restoreCheckpoint(store, checkpoint), Error, "missing or damaged");
  assertEquals([describeTree(sandbox.project), describeTree(sandbox.bin)], [{}, {}]);
});

Deno.test("the oldest checkpoints make room, and one above the limit is refused", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  const ids = [];
  for (let index = 0; index < 6; index++) {
    sandbox.writeFile("data", String(index).repeat(300_000));
    ids.unshift((await savePaths(store, sandbox, "data")).id);
    const sizes = Object.values(sandbox.readFiles(store.directory)).map((text) => text.length);
    assert(sizes.reduce((sum, size) => sum + size) <= MEGABYTE);
  }
  sandbox.writeFile("data", new Uint8Array(MEGABYTE + 1));
  await assertRejects(() => savePaths(store, sandbox, "data"), CheckpointTooLargeError);
  assertEquals(listCheckpoints(store).checkpoints.map(({ id }) => id), ids.slice(0, 3));
});

Deno.test("pruning deletes expired checkpoints and stray objects, unless settings are invalid", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  for (const name of ["old", "new"]) sandbox.writeFile(name, name);
  const expired = {
    ...await savePaths(store, sandbox, "old"),
    created: "2020-01-01T00:00:00.000Z",
  };
  sandbox.writeFile(store.getManifestPath(expired.id), JSON.stringify(expired));
  const kept = await savePaths(store, sandbox, "new");
  pruneCheckpoints(openStore(sandbox, { mayDelete: false }));
  assertEquals([store.listIds().length, store.listObjectHashes().length], [2, 2]);
  sandbox.writeFile(store.getObjectPath("0".repeat(64)), "from a killed writer");
  pruneCheckpoints(store);
  assertEquals([store.listIds(), store.listObjectHashes()], [[kept.id], [
    kept.entries.at(-1).sha256,
  ]]);
});

Deno.test("a manifest of a later version keeps its objects", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  sandbox.writeFile("a", "a");
  const checkpoint = await savePaths(store, sandbox, "a");
  sandbox.writeFile(store.getManifestPath(checkpoint.id), JSON.stringify({ version: 2 }));
  pruneCheckpoints(store);
  assertEquals(listCheckpoints(store).unreadableIds, [checkpoint.id]);
  assertEquals(store.listObjectHashes().length, 1);
});

Deno.test("concurrent checkpoints are all restorable", async () => {
  using sandbox = new Sandbox();
  const store = openStore(sandbox);
  const names = ["a", "b", "c", "d"];
  for (const name of names) sandbox.writeFile(name, name.repeat(20_000));
  const before = describeTree(sandbox.project);
  const checkpoints = await Promise.all(names.map((name) => savePaths(store, sandbox, name)));
  Deno.removeSync(sandbox.project, { recursive: true });
  for (const checkpoint of checkpoints) await restoreCheckpoint(store, checkpoint);
  assertEquals(describeTree(sandbox.project), before);
});
