import { resolve } from "pathe";
import { MEMO_HOSTS } from "../../hosts/registry.ts";
import { MEMO_DIRECTORY } from "../../memo/layout.ts";
import { createSkeleton } from "../../memo/skeleton.ts";
import { MEMO_CLI_MESSAGES } from "../../messages/memo_cli.ts";
import { getCliCommand } from "../../platform/executables.ts";
import { defineCommand } from "../framework/command.ts";
import { FORMAT_OPTION, printResult } from "../framework/format.ts";

export const memoInitCommand = defineCommand({
  summary: "Create the shared header and a slot for each AGENT, overwriting nothing",
  operands: ["[AGENT...]"],
  options: { format: FORMAT_OPTION },
  run({ operands, options, settings }) {
    const messages = MEMO_CLI_MESSAGES[settings.language];
    const memoDirectory = resolve(Deno.cwd(), MEMO_DIRECTORY);
    const files = createSkeleton(memoDirectory, operands, new Date())
      .map(({ file, isCreated }) => ({ path: `${MEMO_DIRECTORY}/${file}`, created: isCreated }));
    printResult(options.format, { files }, [
      ...files.map(({ path, created }) =>
        created ? messages.fileCreated(path) : messages.fileKept(path)
      ),
      ...messages.patchHint(`${getCliCommand()} memo patch --host ${MEMO_HOSTS[0].id}`).split("\n"),
    ]);
    return 0;
  },
});
