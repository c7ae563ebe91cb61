import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";

import { join } from "pathe";
import { readTextFile } from "../../lib/platform/files.ts";
import { truncateText } from "../../lib/text/truncate.ts";
import type { ExtensionFixture } from "../../tests/support/contract.ts";
import { findExecutable } from "../toolchain/process.ts";
import type { BenchmarkCase, Invocation } from "./case.ts";
import { readServerUsage } from "./server_usage.ts";

/** Runs one prepared case and collects its measurements. */
export class CaseRunner {
  readonly times: number[] = [];
  #processPeakMegabytes?: number;

  constructor(
    readonly definition: BenchmarkCase,
    private readonly fixture: ExtensionFixture,
    private readonly invocations: Invocation[],
  ) {}

  /** Runs each input once, untimed, to fill the caches and measure peak memory. */
  warmUp(): void {
    const gnuTime = Deno.build.os === "linux" ? findExecutable("time") : undefined;
    const report = join(this.fixture.root, "memory");
    const peaks = this.invocations.map((invocation) => {
      const args = ["-q", "-f", "%M", "-o", report, invocation.program, ...invocation.args];
      this.time(gnuTime ? { ...invocation, program: gnuTime, args } : invocation);
      return Number(readTextFile(report)) / 1024;
    });
    if (gnuTime) this.#processPeakMegabytes = computeMedian(peaks);
  }

  /** Returns the peak resident size of the case's server if it has one, or else of its process. */
  getPeakMegabytes(): number | undefined {
    return readServerUsage(this.fixture)?.peakMegabytes ?? this.#processPeakMegabytes;
  }

  timeNextInput(): void {
    this.times.push(this.time(this.invocations[this.times.length % this.invocations.length]));
  }

  private time({ program, args, env, stdin = "" }: Invocation): number {
    const options = {
      cwd: this.fixture.project,
      env: { ...this.fixture.env, ...env },
      input: Buffer.from(stdin),
      maxBuffer: Infinity,
    };
    const startTime = performance.now();
    const { stdout, stderr, error } = spawnSync(program, args, options);
    const ms = performance.now() - startTime;
    if (error) throw new Error(`"${this.definition.name}" did not run: ${error.message}`);
    if (this.definition.expectedOutput.test(String(stdout))) return ms;
    throw new Error(`"${this.definition.name}" printed ${truncateText(`${stdout}${stderr}`, 500)}`);
  }
}

export function computeMedian(values: number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** Times `runners` round by round, so that a change in system load affects all equally. */
export function runInterleaved(runners: CaseRunner[], rounds: number): void {
  const slowRounds = Math.min(rounds, Math.max(3, Math.ceil(rounds / 10)));
  for (let round = 0; round < rounds; round++) {
    // Each round starts at another index, so that no case always runs first.
    const launchMode = round % runners.length;
    for (const runner of [...runners.slice(launchMode), ...runners.slice(0, launchMode)]) {
      const due = (round + 1) * (runner.definition.isSlow ? slowRounds : rounds) / rounds;
      if (runner.times.length < due) runner.timeNextInput();
    }
  }
}
