import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { defineCommand, UsageError } from "../../../lib/cli/framework/command.ts";
import { formatHelp } from "../../../lib/cli/framework/help.ts";
import {
  isHelpRequested,
  parseArguments,
  resolveCommand,
} from "../../../lib/cli/framework/parse.ts";
import { parseNonNegativeInteger } from "../../../lib/cli/framework/values.ts";

const findCommand = defineCommand({
  summary: "Find a text",
  operands: ["NAME", "[PATH...]"],
  options: {
    text: { valueName: "TEXT", description: "The text" },
    format: {
      choices: ["text", "json"],
      default: "text",
      aliases: ["output"],
      description: "Form",
    },
    limit: { valueName: "N", parse: parseNonNegativeInteger, description: "Row count" },
    all: { description: "Every row" },
  },
  run: () => 0,
});
const root = defineCommand({ summary: "Root", subcommands: { find: findCommand } });
const parse = async (...args) => parseArguments(await resolveCommand(root, args));

Deno.test("parseArguments() applies defaults, aliases and parsers", async () => {
  assertEquals(await parse("find", "007"), {
    options: { text: undefined, format: "text", limit: undefined, all: false },
    operands: ["007"],
  });
  assertEquals(await parse("find", "--all", "a", "--output=JSON", "--limit", "3", "--text", ""), {
    options: { text: "", format: "json", limit: 3, all: true },
    operands: ["a"],
  });
});

Deno.test("an option's value and an operand after -- may start with a dash", async () => {
  for (const text of ["--", "--help", "-x=1", "--all"]) {
    const args = ["find", "--text", text, "--", "--help"];
    const { options, operands } = await parse(...args);
    assertEquals([options.text, options.all, operands], [text, false, ["--help"]]);
    assertEquals(isHelpRequested(await resolveCommand(root, args)), false);
  }
});

Deno.test("parseArguments() rejects a malformed command line with a UsageError", async () => {
  const cases = {
    "": "expected one of find",
    "fnd": "did you mean find",
    "find": "missing NAME",
    "find a --nope=secret": "unknown option --nope",
    "find a --text": "--text needs a value",
    "find a --format json --output json": "--format is given twice",
  };
  for (const [commandLine, message] of Object.entries(cases)) {
    await assertRejects(
      () => parse(...commandLine.split(" ").filter(Boolean)),
      UsageError,
      message,
    );
  }
});

Deno.test("formatHelp() lists operands, options, choices, defaults and subcommands", async () => {
  const help = await formatHelp(findCommand, "tool find");
  assertStringIncludes(help, "Usage: tool find NAME [PATH...] [OPTIONS]");
  assertStringIncludes(help, "  --format, --output text|json  Form (default: text)");
  assertStringIncludes(await formatHelp(root, "tool"), "  find NAME [PATH...]  Find a text");
});
