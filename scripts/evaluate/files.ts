import { extname, join } from "pathe";
import { decodeText, InvalidTextError } from "../../lib/text/decode.ts";
import type { Outcome } from "./report.ts";
import type { Row } from "./rows.ts";
import { selectSuites } from "./suites.ts";

/** The row files whose suites apply to any tool output. */
const TOOL_OUTPUT_FILES = ["secrets.jsonl", "credentials.jsonl", "injections.jsonl"];

/** Yields each suite's title and outcomes for the chunks of all text files, labelled `clean`. */
export async function* evaluateFiles(
  directories: string[],
  chunkLength: number,
  suiteNames: string | undefined,
): AsyncGenerator<[string, Outcome[]]> {
  if (chunkLength === 0) throw new Error("--piece must be at least 1");
  const suites = selectSuites(suiteNames).filter(({ file, prepareRows }) =>
    TOOL_OUTPUT_FILES.includes(file) && !prepareRows
  );
  if (suites.length === 0) throw new Error(`--files runs only ${TOOL_OUTPUT_FILES.join(", ")}`);
  const rows = directories.flatMap((directory) => [...readChunks(directory, chunkLength)]);
  for (const suite of suites) {
    const outcomes: Outcome[] = [];
    for (const row of rows) outcomes.push({ suite: suite.id, row, ...await suite.checkRow(row) });
    yield [suite.title, outcomes];
  }
}

function* readChunks(directory: string, chunkLength: number): Generator<Row> {
  for (const path of listFiles(directory)) {
    const text = readTextFile(path) ?? "";
    for (let start = 0; start < text.length; start += chunkLength) {
      yield {
        location: `${path}@${start}`,
        text: text.slice(start, start + chunkLength),
        label: "clean",
        kind: extname(path) || "no extension",
        source: directory,
      };
    }
  }
}

/** Returns the text of the file at `path`, or undefined if the file is binary. */
function readTextFile(path: string): string | undefined {
  try {
    return decodeText(Deno.readFileSync(path));
  } catch (error) {
    if (!(error instanceof InvalidTextError)) throw error;
  }
}

function* listFiles(directory: string): Generator<string> {
  for (const entry of Deno.readDirSync(directory)) {
    if (entry.isDirectory) yield* listFiles(join(directory, entry.name));
    else if (entry.isFile) yield join(directory, entry.name);
  }
}
