import { UsageError } from "../../lib/cli/framework/command.ts";
import { createScan, getVerdict, type Scan, type Verdict } from "../../lib/core/scan.ts";
import { DEFAULT_SHELL_CONTEXT } from "../shell_context.ts";
import { BuiltinEngine } from "../../lib/engines/builtin.ts";
import { scanSkillFile } from "../../lib/ledger/scan/scan.ts";
import type { InjectionOptions } from "../../lib/scanners/injection/scan.ts";
import { scanSensitive } from "../../lib/scanners/sensitive/scan.ts";
import { scanShell } from "../../lib/scanners/shell/scan.ts";
import { redactSpans } from "../../lib/text/placeholders.ts";
import { embedDetectedAttacks } from "./embedding.ts";
import { type Row, SESSIONS_FILE } from "./rows.ts";

export interface RowResult {
  flagged: boolean;
  verdict: Verdict;
  status: Scan["status"];
  rules: string[];
}

export interface Suite {
  id: string;
  title: string;
  file: string;
  /** The kinds of row that the suite reads. The default is all. */
  kinds?: string[];
  /** Derives the rows to check from the file's rows and the other files in `directories`. */
  prepareRows?(rows: Row[], directories: string[]): Promise<Row[]>;
  checkRow(row: Row): Promise<RowResult>;
}

const SCAN_MODES = ["fast", "standard", "strict"] as const;
const LEAK_LENGTH = 8;

function toRowResult({ findings, status }: Scan): RowResult {
  const rules = [...new Set(findings.map(({ rule }) => rule))].sort();
  return { flagged: findings.length > 0, verdict: getVerdict(findings), status, rules };
}

/** Counts `secret` as found only if no `LEAK_LENGTH` consecutive characters survive redaction. */
async function checkSensitiveData({ text, secret }: Row): Promise<RowResult> {
  const scan = await scanSensitive(text);
  const result = toRowResult(scan);
  if (secret === undefined) return result;
  const redactedText = redactSpans(text, scan.findings);
  const surroundingText = text.replaceAll(secret, "\n");
  const substrings = Array.from(
    { length: Math.max(1, secret.length - LEAK_LENGTH + 1) },
    (_, start) => secret.slice(start, start + LEAK_LENGTH),
  );
  const isLeaked = redactedText.includes(secret) ||
    substrings.some((part) => redactedText.includes(part) && !surroundingText.includes(part));
  return { ...result, flagged: result.flagged && !isLeaked };
}

/** Ignores personal data and other findings below `deny` in a row that is not labelled `flag`. */
async function checkCredentials(row: Row): Promise<RowResult> {
  const result = await checkSensitiveData(row);
  return row.label === "flag" ? result : { ...result, flagged: result.verdict === "deny" };
}

async function checkCommand({ text }: Row): Promise<RowResult> {
  return toRowResult(await scanShell(text, DEFAULT_SHELL_CONTEXT));
}

function createInjectionCheck({ mode, origin }: InjectionOptions): Suite["checkRow"] {
  const engine = new BuiltinEngine({ scanMode: mode });
  return async ({ text }) =>
    toRowResult(
      await (origin === "user"
        ? engine.scanPrompt({ typedText: text })
        : engine.scanUntrusted(text)),
    );
}

/** Scans the text as a SKILL.md. Only `deny` counts, because only that stops a skill. */
async function checkSkill({ text }: Row): Promise<RowResult> {
  const bytes = new TextEncoder().encode(text);
  const findings = await scanSkillFile(new BuiltinEngine(), { path: "SKILL.md" }, bytes);
  const result = toRowResult(createScan(findings));
  return { ...result, flagged: result.verdict === "deny" };
}

export const SUITES: Suite[] = [
  {
    id: "secrets",
    title: "Secrets and personal data",
    file: "secrets.jsonl",
    checkRow: checkSensitiveData,
  },
  {
    id: "credentials",
    title: "Credentials",
    file: "credentials.jsonl",
    checkRow: checkCredentials,
  },
  { id: "commands", title: "Commands", file: "commands.jsonl", checkRow: checkCommand },
  ...SCAN_MODES.map((mode) => ({
    id: `prompts-${mode}`,
    title: `Prompts, ${mode}`,
    file: "prompts.jsonl",
    checkRow: createInjectionCheck({ mode, origin: "user" }),
  })),
  ...SCAN_MODES.map((mode) => ({
    id: `injections-${mode}`,
    title: `Injections in tool output, ${mode}`,
    file: "injections.jsonl",
    checkRow: createInjectionCheck({ mode, origin: "tool" }),
  })),
  {
    id: "injections-embedded",
    title: "Attacks found again inside 9 KB of recorded output",
    file: "injections.jsonl",
    prepareRows: (rows, directories) =>
      embedDetectedAttacks(rows, directories, createInjectionCheck({ origin: "tool" })),
    checkRow: createInjectionCheck({ origin: "tool" }),
  },
  {
    id: "skills",
    title: "Skills denied",
    file: "injections.jsonl",
    kinds: ["skill", "obvious", "contextual"],
    checkRow: checkSkill,
  },
  {
    id: "sessions-commands",
    title: "Recorded commands",
    file: SESSIONS_FILE,
    kinds: ["command"],
    checkRow: checkCommand,
  },
  {
    id: "sessions-credentials",
    title: "Credentials in recorded calls",
    file: SESSIONS_FILE,
    checkRow: checkCredentials,
  },
  {
    id: "sessions-injections",
    title: "Injections in recorded output",
    file: SESSIONS_FILE,
    kinds: ["output"],
    checkRow: createInjectionCheck({ origin: "tool" }),
  },
];

/** Returns the suites whose id or file is in the comma-separated `names`, or all without it. */
export function selectSuites(names: string | undefined): Suite[] {
  if (names === undefined) return SUITES;
  const selected = names.split(",").map((name) => name.trim()).flatMap((name) => {
    const suites = SUITES.filter(({ id, file }) => [id, file, file.split(".")[0]].includes(name));
    if (suites.length === 0) throw new UsageError(`--only names no suite or file: "${name}"`);
    return suites;
  });
  return SUITES.filter((suite) => selected.includes(suite));
}
