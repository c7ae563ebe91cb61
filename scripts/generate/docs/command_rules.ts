import { SHELL_RULES } from "../../../lib/scanners/shell/rules/index.ts";
import type { ShellRule } from "../../../lib/scanners/shell/types.ts";

const MAX_EXAMPLE_COUNT = 3;

const INTRODUCTION = `# Command rules

This page is generated from the rules, and every example on it runs as a test. \`deny\` marks harm that cannot be undone and \`warn\` the rest; both enter the code scanner's mode. The \`session\` rules apply only after an injection has reached the model. [Commands](commands.md) says how a command is read.`;

/** The Markdown of the rule reference. */
export function renderCommandRules(): string {
  const families = new Map<string, ShellRule[]>();
  for (const rule of SHELL_RULES) {
    const [family] = rule.id.split(".");
    families.set(family, [...families.get(family) ?? [], rule]);
  }
  const sections = [...families].flatMap((
    [family, rules],
  ) => [`## ${family}`, rules.map(renderRule).join("\n")]);
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

function renderRule({ id, severity, summary, advice, examples }: ShellRule): string {
  const sentences = [summary, advice].flatMap((text) =>
    text === undefined ? [] : `${escapeMarkdown(text.en)}.`
  );
  const [flagged, clean] = [examples!.flagged, examples!.clean].map((commands) =>
    commands.filter((command) => !/[`\n]/.test(command)).slice(0, MAX_EXAMPLE_COUNT)
      .map((command) => `\`${command}\``).join(", ")
  );
  const listing = Object.entries({ Flagged: flagged, Passes: clean })
    .filter(([, commands]) => commands !== "")
    .map(([label, commands]) => `\n  - ${label}: ${commands}`);
  return `- **${id}** (\`${severity}\`). ${sentences.join(" ")}${listing.join("")}`;
}

function escapeMarkdown(text: string): string {
  return text.replace(/[*_<[\\]/g, "\\$&");
}
