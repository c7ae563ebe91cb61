import { assertEquals } from "@std/assert";
import { relative } from "pathe";
import { getFixedPaths } from "../../lib/config/paths.ts";
import type { Operation } from "../../lib/core/operation.ts";
import type { Loss } from "../../lib/core/workspace.ts";
import { BuiltinEngine } from "../../lib/engines/builtin.ts";
import type { ShellEngine } from "../../lib/engines/shell_engine.ts";
import { listHostProtections } from "../../lib/hosts/registry.ts";
import type { ShellFinding } from "../../lib/scanners/shell/scan.ts";
import type { CallInterval } from "../../lib/session/call_intervals.ts";
import { GitFixture } from "./git.ts";

/** Longer than the resolution of file timestamps. */
const CLOCK_TICK_MS = 25;

/** A git project in a temporary home, whose commands are only scanned. */
export class WorkspaceFixture extends GitFixture {
  readonly #intervals: CallInterval[] = [];

  constructor(readonly home: string) {
    super(`${home}/project`);
  }

  createRepository(path: string): GitFixture {
    return new GitFixture(`${this.home}/${path}`);
  }

  /** Runs `action` as a tool call of the agent session. */
  async recordCall(action: () => void): Promise<void> {
    const waitForTick = () => new Promise((resolve) => setTimeout(resolve, CLOCK_TICK_MS));
    await waitForTick();
    const start = Date.now();
    await waitForTick();
    action();
    this.#intervals.push({ start, end: Date.now() });
    await waitForTick();
  }

  createEngine(): Promise<ShellEngine> {
    const environment = { PATH: Deno.env.get("PATH"), HOME: this.home };
    const paths = getFixedPaths(this.root, environment);
    return new BuiltinEngine({
      environment,
      paths: {
        ...paths,
        auditLogDirectory: `${paths.stateDirectory}/trail`,
        hostProtections: listHostProtections(paths, environment),
      },
      listCallIntervals: () => this.#intervals,
    }).getShellEngine();
  }

  /** Returns the findings of `command`. Asserts that its scan is complete. */
  async listFindings(command: string): Promise<ShellFinding[]> {
    const { scan } = await (await this.createEngine()).evaluateOperation(
      this.#toOperation(command),
    );
    assertEquals(scan.status, "complete", command);
    return scan.findings;
  }

  async listLosses(command: string): Promise<Loss> {
    return (await this.createEngine()).listLosses(this.#toOperation(command));
  }

  /** Returns the sorted paths of `loss`, relative to the project. */
  listPaths(loss: Loss): string[] {
    return loss.files.map(({ path }) => relative(this.root, path)).sort();
  }

  /** Asserts that each of `commands` matches exactly the `expected` rules. */
  async assertRules(expected: string[], commands: string[]): Promise<void> {
    const mismatches = [];
    for (const command of commands) {
      const rules = (await this.listFindings(command)).map(({ rule }) => rule);
      if (rules.join() !== expected.join()) mismatches.push(`${command}: [${rules}]`);
    }
    assertEquals(mismatches, []);
  }

  #toOperation(command: string): Operation {
    return { kind: "execute", command, directory: this.root };
  }
}

export function testWorkspace(
  name: string,
  body: (workspace: WorkspaceFixture) => Promise<void>,
): void {
  Deno.test(name, async () => {
    const home = Deno.realPathSync(Deno.makeTempDirSync());
    try {
      await body(new WorkspaceFixture(home));
    } finally {
      Deno.removeSync(home, { recursive: true });
    }
  });
}
