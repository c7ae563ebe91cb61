import { createKey, getKeyInfo, PASSPHRASE_VARIABLE } from "../../ledger/records/keys.ts";
import { pathExists, withLock } from "../../platform/files.ts";
import { recordCommand } from "../record.ts";
import { defineLedgerCommand } from "./define.ts";
import type { LedgerContext } from "./ledger.ts";
import { combineReports } from "./output.ts";
import { scanSkills } from "./scan.ts";

export const initCommand = defineLedgerCommand({
  summary: "Create the signing key, and scan the skills that are not managed yet",
  defaultThreshold: "never",
  options: {
    "no-baseline": { description: "Do not scan any skill" },
    "passphrase": { description: `Encrypt a new key with ${PASSPHRASE_VARIABLE}` },
    "force-keys": { description: "Replace the key. Existing signatures stay valid" },
  },
  async run(context, { options, settings }) {
    const { messages } = context;
    const baseline = !options["no-baseline"];
    const keyCreated = await ensureKey(context, options["force-keys"], options.passphrase);
    const key = getKeyInfo(context.store)!;
    if (keyCreated) {
      const metadata = { command: "init", key: key.fingerprint };
      await recordCommand(settings, { category: "skill_ledger", metadata });
    }
    const { skills = [], skipped = [] } = baseline ? await context.discoverSkills() : {};
    // Signing a managed skill again would approve its changes, which only `scan` may do.
    const unmanagedSkills = skills.filter(({ historyId }) => historyId === undefined);
    const reports = unmanagedSkills.length > 0 ? await scanSkills(context, unmanagedSkills) : [];
    const { json, lines, isFailure, statuses } = combineReports(reports, skipped, messages);
    return {
      json: { command: "init", keyCreated, key: keyCreated ? key : null, baseline, ...json },
      lines: [
        (keyCreated ? messages.keyCreated : messages.keyKept)(key.fingerprint),
        ...reports.length + skipped.length > 0 ? lines : [],
      ],
      isFailure,
      statuses,
    };
  },
});

/** Creates the key if it is missing or `replace` is true. Returns true if it did. */
function ensureKey(
  { store, settings }: LedgerContext,
  replace: boolean,
  encrypt: boolean,
): Promise<boolean> {
  const passphrase = encrypt ? settings.environment[PASSPHRASE_VARIABLE] : undefined;
  if (encrypt && !passphrase) {
    throw new Error(`Cannot encrypt the key: ${PASSPHRASE_VARIABLE} is not set`);
  }
  return withLock(store.lockPath, async () => {
    if (replace || !pathExists(store.signingKeyPath)) {
      await createKey(store, passphrase);
      return true;
    }
    if (encrypt && !getKeyInfo(store)?.encrypted) {
      throw new Error("Cannot encrypt the key: it exists already; add --force-keys to replace it");
    }
    return false;
  });
}
