import { assertEquals } from "@std/assert";
import { rootCommand } from "../../../lib/cli/commands.ts";
import { formatCompletionScript } from "../../../lib/cli/framework/completion.ts";
import { parseDuration } from "../../../lib/cli/framework/time.ts";
import { listCommands } from "../../../lib/cli/framework/tree.ts";
import { findOnPath } from "../../../lib/platform/find_on_path.ts";
import { runProcess } from "../../../scripts/toolchain/process.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("every command accepts --format json", async () => {
  const commands = (await listCommands(rootCommand)).filter(({ command }) => command.run);
  const lacking = commands.filter(({ command }) =>
    !command.options?.format?.choices.includes("json")
  );
  assertEquals(lacking.map(({ path }) => path.join(" ")), []);
});

Deno.test("parseDuration() reads a count and a unit, and nothing else", () => {
  assertEquals(["30m", " 7D ", "1.5h", "7", "-1d", "d"].map(parseDuration), [
    1_800_000,
    604_800_000,
    5_400_000,
    undefined,
    undefined,
    undefined,
  ]);
});

/** Scripts that load the completion script `$1` and print the completions of the command line `$2`. */
const COMPLETION_DRIVERS = {
  bash:
    'source "$1"; read -ra COMP_WORDS <<<"$2"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _agent_sec; printf "%s\\n" "${COMPREPLY[@]}"',
  zsh:
    "compdef() { :; }; compadd() { print -l -- ${(M)@:#$PREFIX?*} | grep -vx -e --; }; source $1; words=(${=2}); CURRENT=$#words; PREFIX=$words[-1]; _agent_sec",
  fish: "source $argv[2]; complete -C $argv[3]",
};

for (const [shell, driver] of Object.entries(COMPLETION_DRIVERS)) {
  const program = findOnPath(shell, Deno.env.toObject());
  Deno.test(
    `the ${shell} script completes commands, options and values`,
    { ignore: !program },
    async () => {
      using sandbox = new Sandbox();
      const script = sandbox.writeFile(
        "completion",
        await formatCompletionScript(rootCommand, shell),
      );
      sandbox.writeFile(`${sandbox.bin}/agent-sec`, "", 0o755);
      const cases = {
        "skill-l": "skill-ledger",
        "skill-ledger cer": "certify",
        "scan-code --code ls --lang": "--language",
        "scan-code --language py": "python",
        "config set codeScanner.m": "codeScanner.mode",
        "rules git.force-pu": "git.force-push",
      };
      for (const [words, expected] of Object.entries(cases)) {
        const args = ["-c", driver, shell, script, `agent-sec ${words}`];
        const { stdout, stderr } = await runProcess(program, args, {
          cwd: sandbox.project,
          clearEnv: true,
          env: sandbox.env,
        });
        assertEquals(stdout.trim().split("\n")[0], expected, stderr);
      }
    },
  );
}
