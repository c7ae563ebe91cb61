import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { getErrorMessage } from "../core/errors.ts";
import { parseJsonObject } from "../core/json.ts";
import { readTextFile } from "../platform/files.ts";

const BASELINE_VERSION = 1;
const FINGERPRINT_LENGTH = 16;
/** Too short to confirm a guessed password: one guess in 65,536 matches by chance. */
const PASSWORD_FINGERPRINT_LENGTH = 4;

const ENTRY_SCHEMA = v.object({ path: v.string(), rule: v.string(), fingerprint: v.string() });
const BASELINE_SCHEMA = v.object({
  version: v.literal(BASELINE_VERSION),
  findings: v.array(ENTRY_SCHEMA),
});

type BaselineEntry = v.InferOutput<typeof ENTRY_SCHEMA>;

/** Returns a digest of a finding's text. It does not depend on the line, or on line endings. */
export function computeFingerprint(
  finding: { matchedText: string; command?: string; isNameOnly?: boolean },
): string {
  const text = (finding.command ?? finding.matchedText).replaceAll("\r", "");
  const length = finding.isNameOnly ? PASSWORD_FINGERPRINT_LENGTH : FINGERPRINT_LENGTH;
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, length);
}

export function writeBaseline(file: string, findings: readonly BaselineEntry[]): void {
  const entries = findings.map(({ path, rule, fingerprint }) => ({ path, rule, fingerprint }));
  const baseline = { version: BASELINE_VERSION, findings: entries };
  Deno.writeTextFileSync(file, `${JSON.stringify(baseline, null, 2)}\n`);
}

export function readBaseline(file: string): BaselineEntry[] {
  try {
    const text = readTextFile(file);
    if (text === undefined) throw new Error("it does not exist; create it with --write-baseline");
    const result = v.safeParse(BASELINE_SCHEMA, parseJsonObject(text));
    if (!result.success) throw new Error(`it is not a baseline of version ${BASELINE_VERSION}`);
    return result.output.findings;
  } catch (error) {
    throw new Error(`Cannot read the baseline ${file}: ${getErrorMessage(error)}`);
  }
}

/** Returns the `findings` that `baseline` does not list. Each entry covers one finding. */
export function omitBaselineFindings<Item extends BaselineEntry>(
  findings: readonly Item[],
  baseline: readonly BaselineEntry[],
): Item[] {
  const getKey = ({ path, rule, fingerprint }: BaselineEntry) => `${rule} ${fingerprint} ${path}`;
  const counts = new Map<string, number>();
  for (const key of baseline.map(getKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return findings.filter((finding) => {
    const remainingCount = counts.get(getKey(finding)) ?? 0;
    if (remainingCount > 0) counts.set(getKey(finding), remainingCount - 1);
    return remainingCount === 0;
  });
}
