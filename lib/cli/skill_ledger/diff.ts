import { type BuiltinEngine, createBuiltinEngine } from "../../engines/builtin.ts";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import {
  compareEntries,
  createInventory,
  type InventoryEntry,
  isUnchanged,
} from "../../ledger/content/inventory.ts";
import type { RedactText } from "../../ledger/explanation.ts";
import { formatVersionId } from "../../ledger/records/record.ts";
import { findDamagedSnapshots, isSnapshotted } from "../../ledger/records/snapshots.ts";
import { listVersions, selectVersion } from "../../ledger/versions.ts";
import { pathExists, tryOrUndefined } from "../../platform/files.ts";
import { decodeText } from "../../text/decode.ts";
import { redactSpans } from "../../text/placeholders.ts";
import { defineLedgerCommand } from "./define.ts";
import { type LedgerContext, requireHistoryId } from "./ledger.ts";
import { formatChangeLines, getSkillFields, type Report } from "./output.ts";

const MAX_TEXT_BYTES = 1024 * 1024;
const MAX_CHANGED_LINES = 2000;

export const diffCommand = defineLedgerCommand({
  summary: "Show what changed in a skill since a signed version",
  operands: ["DIR"],
  options: {
    version: { valueName: "V", default: "latest", description: "The version to compare with" },
  },
  run: (context, { options, operands }) => reportDiff(context, operands[0], options.version),
});

function reportDiff(
  context: LedgerContext,
  directory: string,
  versionArgument: string,
): Promise<Report> {
  const { store, messages, settings } = context;
  const redactText = createNumberingRedactor(createBuiltinEngine(context.settings));
  return context.runWithSkill("compare", directory, async (skill) => {
    const id = requireHistoryId(skill);
    const record = selectVersion(await listVersions(store, id), versionArgument);
    const version = formatVersionId(record);
    if ((await findDamagedSnapshots(store, id, record.files)).length > 0) {
      throw new Error(`the snapshot of ${version} is missing or damaged`);
    }
    const currentFiles = pathExists(skill.path) ? await createInventory(skill.path) : [];
    const changes = compareEntries(record.files, currentFiles);
    const [before, after] = [record.files, currentFiles].map((files) =>
      new Map(files.map((entry) => [entry.path, entry]))
    );
    const patches: string[] = [];
    for (const path of Object.values(changes).flat().sort()) {
      const [previousEntry, currentEntry] = [before.get(path), after.get(path)];
      const texts = [
        await readDisplayText(
          previousEntry,
          store.getSnapshotPath(id, previousEntry?.sha256),
          redactText,
        ),
        await readDisplayText(currentEntry, `${skill.path}/${path}`, redactText),
      ] as const;
      const options = {
        context: 3,
        maxEditLength: MAX_CHANGED_LINES,
        headerOptions: FILE_HEADERS_ONLY,
      };
      const patch = createTwoFilesPatch(
        `${version}/${path}`,
        `current/${path}`,
        ...texts,
        undefined,
        undefined,
        options,
      );
      patches.push(patch ?? `${path}: more than ${MAX_CHANGED_LINES} lines differ\n`);
    }
    const patch = patches.join("");
    return {
      json: { command: "diff", ...getSkillFields(skill), versionId: version, ...changes, patch },
      lines: isUnchanged(changes) ? [messages.noChanges(version)] : [
        ...formatChangeLines(changes, settings.language),
        "",
        ...patch.trimEnd().replaceAll("\t", "    ").split(/\r?\n/),
      ],
    };
  });
}

/** Numbers each distinct value, so that a changed secret differs between the two sides. */
function createNumberingRedactor(engine: BuiltinEngine): RedactText {
  const numbers = new Map<string, number>();
  return async (text) => {
    const scan = await engine.scanSensitive(text);
    const numbered = scan.findings.map((finding) => {
      const value = scan.getValue(finding);
      if (!numbers.has(value)) numbers.set(value, numbers.size + 1);
      return { ...finding, type: `${finding.type}_${numbers.get(value)}` };
    });
    return scan.status === "complete" ? redactSpans(text, numbered) : undefined;
  };
}

/** Returns the redacted text of `entry`, preceded by notes on its type and on content not shown. */
async function readDisplayText(
  entry: InventoryEntry | undefined,
  source: string,
  redactText: RedactText,
): Promise<string> {
  if (entry === undefined) return "";
  const { link, sha256, executable } = entry;
  const bytes = isSnapshotted(entry) && entry.size <= MAX_TEXT_BYTES
    ? Deno.readFileSync(source)
    : undefined;
  const decoded = bytes && tryOrUndefined(() => decodeText(bytes));
  const text = decoded === undefined ? undefined : await redactText(decoded);
  const cause = bytes && decoded === undefined ? "not valid UTF-8 or UTF-16 text, " : "";
  const notes = [
    link !== undefined && `link to ${await redactText(link)}`,
    executable && "executable",
    text === undefined && sha256 !== undefined && `content not shown, ${cause}SHA-256 ${sha256}`,
  ].filter(Boolean);
  return notes.map((note) => `(${note})\n`).join("") + (text ?? "");
}
