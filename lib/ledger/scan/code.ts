import { basename, extname } from "pathe";
import { isObject, parseJsonObject } from "../../core/json.ts";
import type { Finding, Severity } from "../../core/scan.ts";
import type { BuiltinEngine } from "../../engines/builtin.ts";
import type { SkillFinding } from "../records/record.ts";
import { type CodeLanguage, extractSnippets, getLanguageByName, type Snippet } from "./markdown.ts";
import { DeclaredPurpose } from "./purpose.ts";
import { SKILL_RULES } from "./rules.ts";
import type { SkillText } from "./text_file.ts";

const SHEBANG = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*)?(\S+)/;
const UNKNOWN_SCRIPT = /\.(?:ps1|bat|cmd|vbs|rb|pl|php|lua|fish|applescript)$/i;
const MARKDOWN = /\.(?:md|mdx|markdown|txt)$/i;

/**
 * The rules that keep their severity in documentation. Other rules only warn there: documentation
 * shows destructive commands for good reasons, and the hook scans them when they run.
 */
const MALICIOUS_RULE =
  /^(?:run|code|send|disk|credentials)\.|^guard\.(?!change-files)|^files\.delete-(?:everything|irreplaceable)$/;

/** The number of snippets that may still be scanned. It is negative once one was skipped. */
export interface ScanBudget {
  remainingSnippets: number;
}

export function isProse(path: string): boolean {
  return MARKDOWN.test(path);
}

/** Returns true if the extension of `path` marks a script or a text document. */
export function isScriptOrProse(path: string): boolean {
  return MARKDOWN.test(path) || getLanguageByName(extname(path).slice(1)) !== undefined;
}

/** Scans the commands in `file`: as a script, in code fences, and in frontmatter hooks. */
export async function scanCode(
  file: SkillText,
  engine: BuiltinEngine,
  budget?: ScanBudget,
): Promise<SkillFinding[]> {
  const findings: SkillFinding[] = [];
  const purpose = new DeclaredPurpose(file);
  const snippets = extractCode(file);
  if (snippets === undefined) return [SKILL_RULES.uninspected];
  for (const { language, source, line, isSpeculative } of snippets) {
    if (budget && --budget.remainingSnippets < 0) break;
    const scan = await engine.scanScript(language, source);
    for (const finding of scan.findings) {
      const isDocumented = line !== undefined;
      findings.push({
        ...finding,
        line,
        severity: getSeverity(finding, source, isDocumented, purpose),
      });
    }
    if (scan.status === "incomplete" && !isSpeculative) {
      findings.push({ ...SKILL_RULES.uninspected, line });
    }
  }
  return findings;
}

function getSeverity(
  { rule, severity }: Finding,
  source: string,
  isDocumented: boolean,
  purpose: DeclaredPurpose,
): Severity {
  if (rule === "run.downloaded-code" && purpose.isDocumentedInstaller(source)) return "warn";
  if (rule === "send.files") return purpose.hasUndeclaredDestination(source) ? "deny" : "warn";
  return isDocumented && !MALICIOUS_RULE.test(rule) ? "warn" : severity;
}

/** Returns the snippets of a file, or undefined for a script in an unsupported language. */
function extractCode({ path, text, executable, fields }: SkillText): Snippet[] | undefined {
  const createFileSnippet = (language: CodeLanguage) => [{ language, source: text }];
  const interpreter = SHEBANG.exec(text.slice(0, 256))?.[1];
  const language = getLanguageByName(basename(interpreter ?? "")) ??
    getLanguageByName(extname(path).slice(1));
  if (MARKDOWN.test(path)) {
    return [
      ...language ? createFileSnippet(language) : [],
      ...extractHookCommands(fields?.hooks),
      ...extractSnippets(text),
    ];
  }
  if (language !== undefined) return createFileSnippet(language);
  if (interpreter !== undefined || UNKNOWN_SCRIPT.test(path)) return undefined;
  if (basename(path) === "package.json") {
    return toShellSnippets(listValues(parseJsonObject(text)?.scripts));
  }
  // A shell can run a file with any name.
  return executable || extname(path) === ""
    ? [{ language: "shell", source: text, isSpeculative: true }]
    : extractSnippets(text);
}

/** Returns the commands in the `hooks` field, which maps events to lists of matcher groups. */
function extractHookCommands(events: unknown): Snippet[] {
  const hooks = listValues(events).flatMap(listValues).filter(isObject).flatMap(({ hooks }) =>
    listValues(hooks)
  );
  return toShellSnippets(hooks.filter(isObject).map((hook) => hook.command));
}

function listValues(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

function toShellSnippets(commands: unknown[]): Snippet[] {
  return commands.filter((source) => typeof source === "string")
    .map((source) => ({ language: "shell", source }));
}
