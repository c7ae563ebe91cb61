import {
  type CommandDefinition,
  loadCommand,
  type OptionDefinition,
  takesValue,
} from "./command.ts";

const LINE_WIDTH = 100;
const MAX_TERM_WIDTH = 30;

/** Returns the help of `command`, which `commandLine` invokes, such as `agent-sec config set`. */
export async function formatHelp(command: CommandDefinition, commandLine: string): Promise<string> {
  const subcommands = await Promise.all(
    Object.entries(command.subcommands ?? {}).map(async ([name, loader]) => {
      const { operands = [], summary } = await loadCommand(loader);
      return [[name, ...operands].join(" "), summary];
    }),
  );
  const options = Object.entries(command.options ?? {});
  const usages = [
    ...command.run || subcommands.length === 0 ? [formatUsage(command, commandLine)] : [],
    ...subcommands.length > 0 ? [`${commandLine} COMMAND [OPTIONS]`] : [],
  ];
  const paragraphs = [`${command.summary}.`, ...command.description?.split("\n\n") ?? []];
  return [
    `Usage: ${usages.join("\n       ")}`,
    ...paragraphs.map((paragraph) => wrapText(paragraph, LINE_WIDTH).join("\n")),
    formatSection("Commands", subcommands),
    formatSection(
      "Options",
      options.map(([name, option]) => [formatOption(name, option), describeOption(option)]),
    ),
    subcommands.length > 0 ? `Run ${commandLine} COMMAND --help for a command's options.` : "",
  ].filter((section) => section !== "").join("\n\n");
}

function formatUsage({ operands = [], options = {} }: CommandDefinition, commandLine: string) {
  const required = Object.entries(options).filter(([, option]) => option.required);
  return [
    commandLine,
    ...operands,
    ...required.map(([name, option]) => formatOption(name, option)),
    ...Object.keys(options).length > required.length ? ["[OPTIONS]"] : [],
  ].join(" ");
}

function formatOption(name: string, option: OptionDefinition): string {
  const names = [name, ...option.aliases ?? []].map((spelling) => `--${spelling}`).join(", ");
  return takesValue(option) ? `${names} ${option.valueName ?? option.choices!.join("|")}` : names;
}

function describeOption({ description, valueName, choices, ...option }: OptionDefinition): string {
  const values = valueName && choices ? `: ${choices.join(", ")}` : "";
  return description + values + (option.default ? ` (default: ${option.default})` : "");
}

/** Returns a titled list of terms with their descriptions, or "" if `entries` is empty. */
function formatSection(title: string, entries: string[][]): string {
  if (entries.length === 0) return "";
  const termWidths = entries.map(([term]) => term.length);
  const termWidth = Math.max(0, ...termWidths.filter((width) => width <= MAX_TERM_WIDTH));
  const indent = " ".repeat(termWidth + 4);
  const lines = entries.map(([term, description]) =>
    (term.length > termWidth ? `  ${term}\n${indent}` : `  ${term.padEnd(termWidth)}  `) +
    wrapText(description, LINE_WIDTH - indent.length).join(`\n${indent}`)
  );
  return [`${title}:`, ...lines].join("\n");
}

function wrapText(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
}
