import type { BuiltinEngine } from "../../engines/builtin.ts";
import { bytesToHex } from "@noble/hashes/utils.js";
import { tryOrUndefined } from "../../platform/files.ts";
import { decodeText, getTextEncoding } from "../../text/decode.ts";
import { MAX_BUFFERED_FILE_BYTES, readFileBytes, sha256 } from "../content/hash.ts";
import type { InventoryEntry } from "../content/inventory.ts";
import { extractFrontmatter, MAX_FRONTMATTER_BYTES } from "../discovery/frontmatter.ts";
import { SKILL_FILE } from "../discovery/skill_file.ts";
import { parseFrontmatter } from "../discovery/yaml.ts";
import type { SkillFinding } from "../records/record.ts";
import { isScriptOrProse, type ScanBudget, scanCode } from "./code.ts";
import { scanProse } from "./prose.ts";
import { SKILL_RULES } from "./rules.ts";
import type { SkillText } from "./text_file.ts";

/** The keys are the names that agent-sec-cli's `--scanners` accepts. */
const SCANNERS = { "code-scanner": scanCode, "static-scanner": scanProse };
export type ScannerName = keyof typeof SCANNERS;
export const SCANNER_NAMES = Object.keys(SCANNERS) as ScannerName[];

/** The magic numbers, in hexadecimal, of image, audio and font formats, which are not executed. */
const MEDIA_SIGNATURE =
  /^(?:89504e47|ffd8ff|47494638|52494646|00000100|774f46(?:46|32)|00010000|4f54544f)/;

const NUMBER_SIGN = 0x23;

interface LoadedFile {
  file?: SkillText;
  /** The ASCII bytes of a text file that is not UTF-8, which a shell would still execute. */
  asciiView?: SkillText;
  /** Findings about the file's type, size or encoding. */
  fileFindings: SkillFinding[];
}

/** Runs `scanner` on `entries` of the skill in `directory`. Reports each rule once for each file. */
export async function scanFiles(
  engine: BuiltinEngine,
  directory: string,
  entries: readonly InventoryEntry[],
  scanner: ScannerName,
  budget?: ScanBudget,
): Promise<SkillFinding[]> {
  const findings: SkillFinding[] = [];
  for (const entry of entries) {
    const entryFindings = await scanLoadedFile(
      engine,
      await loadFile(directory, entry),
      scanner,
      budget,
    );
    const seenKeys = new Set<string>();
    for (const { rule, severity, summary, line } of entryFindings) {
      const key = `${rule} ${severity}`;
      if (!seenKeys.has(key)) findings.push({ rule, severity, summary, file: entry.path, line });
      seenKeys.add(key);
    }
  }
  return findings;
}

/** Runs all scanners on `bytes`, the content of one file of a skill, which need not be on disk. */
export async function scanSkillFile(
  engine: BuiltinEngine,
  entry: InventoryEntry,
  bytes: Uint8Array,
): Promise<SkillFinding[]> {
  const loaded = decodeFile(entry, bytes);
  return (await Promise.all(SCANNER_NAMES.map((name) => scanLoadedFile(engine, loaded, name))))
    .flat();
}

async function scanLoadedFile(
  engine: BuiltinEngine,
  { file, asciiView, fileFindings }: LoadedFile,
  scanner: ScannerName,
  budget?: ScanBudget,
): Promise<SkillFinding[]> {
  const asciiFindings = asciiView ? await SCANNERS[scanner](asciiView, engine, budget) : [];
  return [
    ...scanner === "static-scanner" ? fileFindings : [],
    ...file ? await SCANNERS[scanner](file, engine, budget) : [],
    // The view is not the author's text, so its warnings are noise.
    ...asciiFindings.filter(({ severity }) => severity === "deny"),
  ];
}

async function loadFile(directory: string, entry: InventoryEntry): Promise<LoadedFile> {
  const { path, size, link, outside } = entry;
  const linkFindings = link !== undefined && outside ? [SKILL_RULES.link] : [];
  if (size === undefined) {
    return { fileFindings: link === undefined ? [SKILL_RULES.uninspected] : linkFindings };
  }
  if (size > MAX_BUFFERED_FILE_BYTES) {
    const finding = isScriptOrProse(path) ? SKILL_RULES.oversized : SKILL_RULES.uninspected;
    return { fileFindings: [...linkFindings, finding] };
  }
  const bytes = readFileBytes({ path: `${directory}/${path}`, size });
  if (await sha256(bytes) !== entry.sha256) {
    throw new Error("it changed while it was being scanned");
  }
  const loaded = decodeFile(entry, bytes);
  return { ...loaded, fileFindings: [...linkFindings, ...loaded.fileFindings] };
}

function decodeFile(entry: InventoryEntry, bytes: Uint8Array): LoadedFile {
  const { path, executable } = entry;
  const text = tryOrUndefined(() => decodeText(bytes));
  if (text === undefined) return classifyInvalidText(entry, bytes);
  const file: SkillText = { path, text, executable };
  const asciiView = getTextEncoding(bytes) === "utf-8" ? undefined : createAsciiView(entry, bytes);
  const frontmatter = path === SKILL_FILE ? extractFrontmatter(text) : undefined;
  if (frontmatter !== undefined) {
    if (frontmatter.length > MAX_FRONTMATTER_BYTES) {
      return { file, asciiView, fileFindings: [SKILL_RULES.oversized] };
    }
    file.fields = parseFrontmatter(frontmatter).fields;
  }
  return { file, asciiView, fileFindings: [] };
}

/** Distinguishes binary data from text in an unsupported encoding, such as GBK. */
function classifyInvalidText(entry: InventoryEntry, bytes: Uint8Array): LoadedFile {
  // A shell skips NUL bytes, so they do not make a script binary.
  const isInterpreted = isScriptOrProse(entry.path) || bytes[0] === NUMBER_SIGN;
  if (!isInterpreted && bytes.includes(0) && getTextEncoding(bytes) === "utf-8") {
    const isInert = MEDIA_SIGNATURE.test(bytesToHex(bytes.subarray(0, 4)));
    return { fileFindings: isInert ? [] : [SKILL_RULES.uninspected] };
  }
  return {
    asciiView: createAsciiView(entry, bytes),
    fileFindings: [{ ...SKILL_RULES.invalidEncoding, severity: isInterpreted ? "deny" : "warn" }],
  };
}

function createAsciiView({ path, executable }: InventoryEntry, bytes: Uint8Array): SkillText {
  return { path, executable, text: decodeText(bytes.filter((byte) => byte > 0 && byte < 0x80)) };
}
