import { cpus } from "node:os";
import { ExtensionFixture } from "../../tests/support/contract.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { compileProgram, wrapInDenoRun } from "../build/compile.ts";
import { getCliPath, getDenoRunDirectory } from "../build/layout.ts";
import { captureOutput } from "../toolchain/process.ts";
import { type BenchmarkCase, PeerUnavailableError } from "./case.ts";
import { CLI_CASES } from "./cli_cases.ts";
import { BASELINE_CASES, buildBaseline } from "./baseline.ts";
import { HOOK_CASES } from "./hook_cases.ts";
import { PLUGIN_CASES } from "./plugin_cases.ts";
import { CaseRunner, runInterleaved } from "./measure.ts";
import { PEER_CASES } from "./peer_cases.ts";
import { renderTable, type Row } from "./table.ts";

const RUNTIMES = {
  "compiled": { getExtension: (build: string) => build, link: compileProgram },
  "deno-run": { getExtension: getDenoRunDirectory, link: wrapInDenoRun },
};

export type Runtime = keyof typeof RUNTIMES;
export const RUNTIME_NAMES = Object.keys(RUNTIMES) as Runtime[];

export interface BenchmarkOptions {
  build: string;
  filter: RegExp;
  rounds: number;
  runtimes: Runtime[];
}

/** Times the selected cases under each runtime in one interleaved run, and prints a table for each. */
export async function timeCases(
  { build, filter, rounds, runtimes }: BenchmarkOptions,
): Promise<void> {
  const selected = [...HOOK_CASES, ...PLUGIN_CASES, ...CLI_CASES, ...PEER_CASES].filter((
    { name },
  ) => filter.test(name));
  if (selected.length === 0) throw new Error(`no case matches ${filter}`);
  using sandboxes = new DisposableStack();

  async function prepareRunners(cases: BenchmarkCase[], extension: string): Promise<CaseRunner[]> {
    const runners: CaseRunner[] = [];
    for (const definition of cases) {
      const fixture = sandboxes.use(new ExtensionFixture(extension));
      fixture.writeConfig({ profile: "protect" });
      try {
        runners.push(new CaseRunner(definition, fixture, await definition.prepare(fixture)));
        runners.at(-1)!.warmUp();
      } catch (error) {
        if (!(error instanceof PeerUnavailableError)) throw error;
        console.log(`Skipped "${definition.name}": ${error.message}`);
      }
    }
    return runners;
  }

  const peers = await prepareRunners(selected.filter(({ isPeer }) => isPeer), build);
  const tables = new Map<string, Row[]>();
  for (const runtime of runtimes) {
    const extension = RUNTIMES[runtime].getExtension(build);
    const empty = await buildBaseline(
      sandboxes.use(new Sandbox()),
      RUNTIMES[runtime].link,
    );
    const baselines = await prepareRunners([
      ...new Set(selected.map(({ launchMode }) => BASELINE_CASES[launchMode])),
    ], empty);
    const ownRunners = await prepareRunners(selected.filter(({ isPeer }) => !isPeer), extension);
    const version = (await captureOutput(getCliPath(extension), ["--version"])).trim();
    tables.set(
      `${runtime}: ${version}`,
      [...baselines, ...ownRunners, ...peers].map((runner) => ({
        runner,
        baseline: baselines.find(({ definition }) =>
          definition.launchMode === runner.definition.launchMode
        )!,
      })),
    );
  }

  runInterleaved([...new Set([...tables.values()].flat().map(({ runner }) => runner))], rounds);
  console.log(
    `${rounds} interleaved rounds on ${cpus().length} × ${cpus()[0].model}, profile protect`,
  );
  for (const [title, rows] of tables) console.log(`\n${title}\n\n${renderTable(rows, peers)}`);
}
