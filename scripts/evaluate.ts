import { UsageError } from "../lib/cli/framework/command.ts";
import { parseNonNegativeInteger } from "../lib/cli/framework/values.ts";
import { getErrorMessage } from "../lib/core/errors.ts";
import { evaluateFiles } from "./evaluate/files.ts";
import { formatVerdict, type Outcome, printReport } from "./evaluate/report.ts";
import { readRows } from "./evaluate/rows.ts";
import { evaluateSessions } from "./evaluate/sessions.ts";
import { selectSuites, SUITES } from "./evaluate/suites.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

/** Yields the title and outcomes of each suite in `suiteNames` that has rows in `directories`. */
async function* evaluateRows(
  directories: string[],
  suiteNames: string | undefined,
): AsyncGenerator<[string, Outcome[]]> {
  const suitesByFile = Map.groupBy(selectSuites(suiteNames), ({ file }) => file);
  let rowCount = 0;
  for (const [file, suites] of suitesByFile) {
    const rows = directories.flatMap((directory) => readRows(directory, file));
    rowCount += rows.length;
    for (const suite of suites) {
      const outcomes: Outcome[] = [];
      const suiteRows = rows.filter(({ kind }) => suite.kinds?.includes(kind) ?? true);
      for (const row of await suite.prepareRows?.(suiteRows, directories) ?? suiteRows) {
        outcomes.push({ suite: suite.id, row, ...await suite.checkRow(row) });
      }
      if (outcomes.length > 0) yield [suite.title, outcomes];
    }
  }
  if (rowCount === 0) {
    throw new Error(`${directories.join(", ")} has no ${[...suitesByFile.keys()].join(", ")}`);
  }
}

try {
  const { options, operands: directories } = await parseScriptArguments("deno task evaluate", {
    summary: "Print recall and false alarms, for each source, on the row files in the directories",
    description: `docs/figures.md describes the rows.\n\nSuites:\n${
      SUITES.map(({ id, file }) => `${id.padEnd(22)}${file}`).join("\n")
    }`,
    operands: ["[DIRECTORY...]"],
    options: {
      sessions: {
        valueName: "FILE",
        description: "Replay the calls recorded in FILE through the hooks under the protect " +
          "profile, and print how many are stopped, masked or warned about. No call is run",
      },
      only: {
        valueName: "NAMES",
        description: "Run only these suites or files, separated by commas",
      },
      misses: { description: "Also list the rows that were missed or falsely flagged" },
      verdicts: {
        valueName: "FILE",
        description: "Write each row's verdict and rule ids to FILE, one JSON object a line",
      },
      files: {
        description: "Take the text files under the directories as clean, and scan them in chunks",
      },
      piece: {
        valueName: "N",
        default: "4096",
        parse: parseNonNegativeInteger,
        description: "The characters in a chunk",
      },
    },
  });
  if (directories.length === 0 && options.sessions === undefined) {
    throw new UsageError("DIRECTORY or --sessions FILE is missing");
  }
  for (const directory of directories) {
    if (!Deno.statSync(directory).isDirectory) throw new Error(`${directory} is not a directory`);
  }
  const reports = options.files
    ? evaluateFiles(directories, options.piece, options.only)
    : evaluateRows(directories, options.only);
  let verdictLines = options.sessions === undefined
    ? ""
    : await evaluateSessions(options.sessions, options.misses);
  for await (const [title, outcomes] of directories.length > 0 ? reports : []) {
    printReport(title, outcomes, options.misses);
    verdictLines += outcomes.map(formatVerdict).join("");
  }
  if (options.verdicts !== undefined) Deno.writeTextFileSync(options.verdicts, verdictLines);
} catch (error) {
  console.error(`Cannot evaluate: ${getErrorMessage(error)}`);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
