import { assert, assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { auditSkill } from "../../../lib/ledger/audit.ts";
import { LedgerStore } from "../../../lib/ledger/records/store.ts";
import { withLedgerWriter } from "../../../lib/ledger/records/writer.ts";
import { scanSkill, setDecision } from "../../../lib/ledger/revision.ts";
import { getReasonCode, verifySkill } from "../../../lib/ledger/verification.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { listLedgerFiles, writeSkill } from "../../support/skills.ts";

function setUp(sandbox: Sandbox, name = "greet") {
  const paths = { stateDirectory: sandbox.stateDirectory };
  const store = new LedgerStore(paths);
  const path = writeSkill(sandbox, name);
  const skill = { path, name, locations: [path] };
  return {
    store,
    path,
    scan: async () => (await withLedgerWriter(store, (writer) => scanSkill(writer, skill))).id,
    block: () =>
      withLedgerWriter(store, (writer) => setDecision(writer, skill, { action: "block" })),
    verify: () =>
      verifySkill(paths, {
        ...skill,
        historyId: store.listIdentities().find((other) => other.path === path)?.id,
      }),
  };
}

Deno.test("any edit to a record, a head or a public key is tampering", async () => {
  using sandbox = new Sandbox();
  const { store, path, scan, verify: verify } = setUp(sandbox);
  await scan();
  sandbox.writeFile(`${path}/new.txt`, "new");
  const id = await scan();
  const skill = (await verify()).skill;
  const files = listLedgerFiles(sandbox, /(?:\d{6}\.json|managed\/.*|\.pub)$/);
  const edit = fc.tuple(
    fc.constantFrom(...files),
    fc.nat(),
    fc.nat(20),
    fc.constantFrom("", "0", '"', "{}", "null", "\0"),
  );
  await fc.assert(
    fc.asyncProperty(edit, async ([file, position, cut, inserted]) => {
      const text = Deno.readTextFileSync(file);
      const start = position % text.length;
      const edited = text.slice(0, start) + inserted + text.slice(start + cut);
      fc.pre(edited.trim() !== text.trim());
      sandbox.writeFile(file, edited);
      try {
        assertEquals(
          (await verifySkill({ stateDirectory: sandbox.stateDirectory }, skill)).status,
          "tampered",
        );
        assertNotEquals((await auditSkill(store, id, false)).errors, []);
      } finally {
        sandbox.writeFile(file, text);
      }
    }),
    { seed: 6, numRuns: 300 },
  );
  assertEquals((await verify()).status, "pass");
});

Deno.test("a record of another skill is not accepted", async () => {
  using sandbox = new Sandbox();
  const [one, other] = [setUp(sandbox, "one"), setUp(sandbox, "other")];
  const [id, otherId] = [await one.scan(), await other.scan()];
  Deno.copyFileSync(one.store.getRecordPath(otherId, 1), one.store.getRecordPath(id, 1));
  assertEquals((await one.verify()).reason, "record 1 belongs elsewhere");
});

Deno.test("an old head does not undo a decision", async () => {
  using sandbox = new Sandbox();
  const { store, scan, block, verify: verify } = setUp(sandbox);
  const head = store.getHeadPath(await scan());
  const before = Deno.readTextFileSync(head);
  await block();
  sandbox.writeFile(head, before);
  assertEquals(getReasonCode(await verify()), "user_block");
});

Deno.test("a scan that dies at any write leaves the ledger whole", async () => {
  const rename = Deno.renameSync;
  for (const rescan of [false, true]) {
    for (let lethal = 0, died = true; died; lethal++) {
      using sandbox = new Sandbox();
      const { store, path, scan, verify: verify } = setUp(sandbox);
      if (rescan) await scan();
      sandbox.writeFile(`${path}/new.txt`, "new");
      let writes = 0;
      Deno.renameSync = (from, to) => {
        if (writes++ === lethal) throw new Error("killed");
        rename(from, to);
      };
      died = await scan().then(() => false, () => true).finally(() => Deno.renameSync = rename);
      assert(died || lethal > 2);
      assertNotEquals((await verify()).status, "tampered");
      assertEquals((await auditSkill(store, await scan(), true)).errors, []);
      assertEquals((await verify()).status, "pass");
    }
  }
});
