import { SENSITIVE_RULES } from "../../../lib/scanners/sensitive/rules/all.ts";
import type { Category, Rule } from "../../../lib/scanners/sensitive/types.ts";

const INTRODUCTION = `# Secret and personal data rules

This page is generated from the rules. Each is declared in \`lib/scanners/sensitive\` beside flagged and clean examples that run as tests. [Secrets and personal data](secrets.md) says how text is read.`;

const HEADINGS = ["Rule", "Type", "Finds"];

/** The Markdown of the rule reference. */
export function renderSecretRules(): string {
  const sections = [
    INTRODUCTION,
    ...renderSection("Personal data (warn)", "personal_data"),
    ...renderSection("Credentials (deny)", "credential"),
  ];
  return `${sections.join("\n\n")}\n`;
}

function renderSection(title: string, category: Category): string[] {
  const rules = SENSITIVE_RULES.filter((rule) => rule.category === category);
  return [`## ${title}`, renderTable(rules.toSorted((a, b) => a.id < b.id ? -1 : 1))];
}

/** Padded as the formatter would pad it. */
function renderTable(rules: Rule[]): string {
  const rows = rules.map(({ id, type, summary }) => [`\`${id}\``, `\`${type}\``, summary.en]);
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return [HEADINGS, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
