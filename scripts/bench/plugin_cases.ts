import type { JsonObject } from "../../lib/core/json.ts";
import { createLauncher } from "../../lib/hosts/launcher.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import {
  loadHostPayload,
  WIRE_FORMATS,
  type WireFormat,
} from "../../tests/support/hosts/wire_formats.ts";
import { getClientPath } from "../build/layout.ts";
import type { BenchmarkCase } from "./case.ts";
import { COMMANDS, KB, readSamples } from "./inputs.ts";

/** Returns a case that sends `payloadName`, with each of the overrides, to the plugin's launcher. */
function createPluginCase(
  { id, payloads }: WireFormat,
  name: string,
  ratio: number,
  payloadName: keyof WireFormat["payloads"],
  listOverrides: () => JsonObject[] | Promise<JsonObject[]>,
): BenchmarkCase {
  return {
    name: `${id}: ${name}`,
    launchMode: "hook",
    expectedOutput: /^\{(?![^]*checked nothing)/,
    target: { ratio },
    async prepare(fixture) {
      const launcher = createLauncher(id, getClientPath(fixture.extension), fixture.env);
      const path = fixture.writeFile(`${fixture.bin}/launcher`, launcher, 0o700);
      // Claude Code starts the launcher without a shell.
      const [program, ...args] = id === "claude" ? [path] : ["bash", "-c", quoteShellWord(path)];
      return (await listOverrides()).map((overrides) => {
        const payload = loadHostPayload(id, payloads[payloadName], fixture.project, overrides);
        return { program, args, stdin: JSON.stringify(payload) };
      });
    },
  };
}

export const PLUGIN_CASES: BenchmarkCase[] = WIRE_FORMATS.filter(({ id }) => id !== "qwen")
  .flatMap((format) => [
    createPluginCase(
      format,
      "typical command",
      0.3,
      "command",
      () => COMMANDS.map((command) => ({ tool_input: { command } })),
    ),
    createPluginCase(
      format,
      "25 KB of tool output, code",
      0.4,
      "output",
      async () =>
        (await readSamples("code", 25 * KB, 15))
          .map((text) => ({ tool_response: format.createShellResponse(text) })),
    ),
  ]);
