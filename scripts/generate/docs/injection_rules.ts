import type { InjectionRule } from "../../../lib/scanners/injection/rule.ts";
import { INJECTION_RULES } from "../../../lib/scanners/injection/rules/mod.ts";

const INTRODUCTION = `# Injection rules

This page is generated from the rules, and every example on it runs as a test in standard mode. A rule is one signal; an example is flagged when its signals together reach the threshold. [Prompt injection](injection.md) explains weights, supporting and ambiguous rules. Invisible characters are written as \`\\u{…}\`.`;

/** The Markdown of the rule reference. */
export function renderInjectionRules(): Promise<string> {
  return Promise.resolve(`${[INTRODUCTION, ...INJECTION_RULES.map(renderRule)].join("\n\n")}\n`);
}

function renderRule(
  { id, summary, weight, supporting, ambiguous, examples }: InjectionRule,
): string {
  const traits = `${supporting ? " Supporting." : ""}${ambiguous ? " Ambiguous." : ""}`;
  const lines = ["# Flagged", ...examples.flagged, "", "# Not flagged", ...examples.clean];
  // `deno fmt` lengthens the fence of a block that contains one.
  const fence = lines.some((line) => line.includes("```")) ? "````" : "```";
  return [
    `## \`${id}\``,
    `${summary.en}. Weight ${weight.user} in a prompt, ${weight.tool} in tool output.${traits}`,
    [`${fence}text`, ...lines.map(escapeInvisibleCharacters), fence].join("\n"),
  ].join("\n\n");
}

function escapeInvisibleCharacters(example: string): string {
  return example.replace(
    /[\p{Cc}\p{Cf}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
