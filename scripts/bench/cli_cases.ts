import type { ExtensionFixture } from "../../tests/support/contract.ts";
import { writeMemo } from "../../tests/support/memo.ts";
import { type BenchmarkCase, createCliInvocation } from "./case.ts";
import { COMMANDS, MB, PROMPTS, readSamples } from "./inputs.ts";
import { recordSession, SKILL, writeLargeAuditLog, writeSkills } from "./fixtures.ts";

interface CliCaseOptions extends Partial<BenchmarkCase> {
  setUp?(fixture: ExtensionFixture): unknown;
  stdin?(): string | Promise<string>;
  description?: string;
}

/** Returns a case that runs `agent-sec` with `line`, split at spaces, as its arguments. */
function createCliCase(
  line: string,
  expectedOutput: RegExp,
  { setUp, stdin, description, ...rest }: CliCaseOptions = {},
): BenchmarkCase {
  return {
    name: `cli: ${[line, description].filter(Boolean).join(", ")}`,
    launchMode: "direct",
    expectedOutput,
    async prepare(fixture) {
      await setUp?.(fixture);
      return [createCliInvocation(fixture, line.split(" "), await stdin?.())];
    },
    ...rest,
  };
}

function createBatchOptions(texts: string[]): CliCaseOptions {
  const line = (index: number) => JSON.stringify({ text: texts[index % texts.length] });
  const stdin = () => Array.from({ length: 1000 }, (_, index) => line(index)).join("\n");
  return { stdin, description: "1000 lines", isSlow: true };
}

const VERDICT = /"verdict"/;
const SESSION = { setUp: recordSession, about: "one session" };
const SKILLS = { setUp: writeSkills, about: "100 skills" };
const SKILL_DIRECTORY = `.qwen/skills/${SKILL}`;

// Half a gigabyte, so the cases that read it share one.
let largeAuditLog: string | undefined;

const MILLION: CliCaseOptions = {
  setUp: (fixture) =>
    fixture.env.AGENT_SEC_DATA_DIR = largeAuditLog ??= writeLargeAuditLog(fixture, 1_000_000),
  description: "a million records",
  isSlow: true,
};

const EXPORT: BenchmarkCase = {
  name: "cli: export, one session",
  launchMode: "direct",
  expectedOutput: /resourceLogs/,
  async prepare(fixture) {
    await recordSession(fixture);
    return [{
      ...createCliInvocation(fixture, []),
      // Under a cursor that has been used there would be nothing left to export.
      get args() {
        return ["export", "--cursor", crypto.randomUUID()];
      },
    }];
  },
};

export const CLI_CASES: BenchmarkCase[] = [
  createCliCase("--version", /^agent-sec/),
  createCliCase("config", /profile/),
  createCliCase("doctor", /hook/i, { setUp: (fixture) => fixture.linkExtension() }),
  createCliCase("explain pwd", /Calls/),
  createCliCase("allow list --output json", /\[\]/),
  createCliCase("scan-pii --stdin", VERDICT, { stdin: () => PROMPTS[2] }),
  createCliCase("scan-code --stdin", VERDICT, { stdin: () => COMMANDS[3] }),
  createCliCase("scan-prompt --stdin", VERDICT, { stdin: () => PROMPTS[2] }),
  createCliCase("scan-code --stdin", VERDICT, {
    stdin: () => `${COMMANDS.join("\n")}\n`.repeat(200),
    description: "3000 commands",
    isSlow: true,
  }),
  createCliCase("scan-prompt --stdin", VERDICT, {
    stdin: async () => (await readSamples("prose", MB))[0],
    description: "1 MB",
    isSlow: true,
  }),
  createCliCase("scan-pii --batch", VERDICT, createBatchOptions(PROMPTS)),
  createCliCase("scan-code --batch", VERDICT, createBatchOptions(COMMANDS)),
  createCliCase("scan-prompt --batch", VERDICT, createBatchOptions(PROMPTS)),
  createCliCase(`skill-ledger check ${SKILL_DIRECTORY}`, /status/, SKILLS),
  createCliCase(`skill-ledger scan ${SKILL_DIRECTORY} --force`, /status/i, SKILLS),
  createCliCase("skill-ledger status", /\S/, SKILLS),
  createCliCase("memo check", /\S/, { setUp: (fixture) => writeMemo(fixture) }),
  createCliCase("events", /code_scan/, SESSION),
  createCliCase("report --last", /git/, SESSION),
  EXPORT,
  createCliCase("events", /code_scan/, MILLION),
  createCliCase("events --rule git.force-push --count", /^10000\s*$/, MILLION),
  createCliCase("events --summary", /force-push/, MILLION),
  createCliCase("report --since 2020-01-01", /force-push/, MILLION),
];
