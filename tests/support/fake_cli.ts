import { join } from "pathe";
import type { JsonObject } from "../../lib/core/json.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import type { Sandbox } from "./sandbox.ts";

/** A JSON reply to print, or shell code to run. `$call.stdin` is a file with the input. */
export type FakeSubcommand = JsonObject | string;

export interface CliCall {
  args: string[];
  stdin: string;
}

const PASS_REPLY = { ok: true, verdict: "pass", findings: [] };

/** `summary.custom_rules` of a `scan-pii` reply, for a complete scan unless `overrides` differ. */
export function createCustomRulesSummary(overrides: JsonObject = {}): JsonObject {
  const complete = { runtime_error_count: 0, budget_exhausted: false, truncated: false };
  return { custom_rules: { status: "loaded", rule_count: 1, ...complete, ...overrides } };
}

/** A `scan-pii` with one custom rule of type `badge`: `pattern`, an ERE, applied to ASCII input. */
export function createCustomRuleScan(pattern: string): FakeSubcommand {
  const program = `{ text = text $0 "\\n" }
    END {
      if (!match(text, /${pattern}/)) { print "{'verdict':'pass','findings':[]}"; exit }
      printf "{'verdict':'deny','findings':[{'type':'badge','severity':'deny',"
      printf "'span':{'start':%d,'end':%d}}]}", RSTART - 1, RSTART - 1 + RLENGTH
    }`.replaceAll("'", '\\"');
  return `awk ${quoteShellWord(program)} "$call.stdin"`;
}

/**
 * A ledger whose one skill has drifted. As in agent-sec-cli 0.10.0, `decide` approves the last
 * scanned version and removes the message, and only `scan` ends the drift.
 */
export function createDriftedLedger(sandbox: Sandbox): Record<string, FakeSubcommand> {
  const [scannedMarker, decidedMarker] = ["scanned", "decided"].map((name) =>
    quoteShellWord(join(sandbox.root, name))
  );
  return {
    "skill-ledger scan": `touch ${scannedMarker}`,
    "skill-ledger decide": `touch ${decidedMarker}`,
    "skill-ledger show": `status=drifted code=root_drift message='"Current skill root drifted."'
      [ -e ${scannedMarker} ] && status=pass code=normal message=null
      [ -e ${decidedMarker} ] && code=user_allow message=null
      printf '{"latestStatus":"%s","reasonCode":"%s","message":%s}' $status $code "$message"`,
  };
}

const DEFAULT_SUBCOMMANDS: Record<string, FakeSubcommand> = {
  "scan-pii": PASS_REPLY,
  "scan-prompt": PASS_REPLY,
  "scan-code": PASS_REPLY,
  "observability record": "true",
};

/**
 * Puts an `agent-sec-cli` on the sandbox's PATH. The keys of `subcommands` are argument prefixes,
 * such as `"skill-ledger show"`; scans pass by default. Returns a function that lists the calls.
 */
export function installFakeCli(
  sandbox: Sandbox,
  subcommands: Record<string, FakeSubcommand> = {},
): () => CliCall[] {
  const callLogDirectory = join(sandbox.root, "cli calls");
  Deno.mkdirSync(callLogDirectory, { recursive: true });
  const cases = Object.entries({ ...DEFAULT_SUBCOMMANDS, ...subcommands }).map(
    ([subcommand, implementation]) => {
      const code = typeof implementation === "string"
        ? implementation
        : `printf '%s\\n' ${quoteShellWord(JSON.stringify(implementation, null, 2))}`;
      return `  ${quoteShellWord(subcommand)}*) ${code} ;;`;
    },
  );
  const script = `#!/bin/sh
call=${quoteShellWord(callLogDirectory)}/$(date +%s%N)-$$
printf '%s\\0' "$@" > "$call.args"
cat > "$call.stdin"
[ "$1" = --trace-context ] && shift 2
case "$*" in
${cases.join("\n")}
  *) exit 2 ;;
esac
`;
  sandbox.writeFile(join(sandbox.bin, "agent-sec-cli"), script, 0o755);
  return () =>
    Object.entries(sandbox.readFiles(callLogDirectory)).filter(([path]) => path.endsWith(".args"))
      .map((
        [path, args],
      ) => ({
        args: args.split("\0").slice(0, -1),
        stdin: Deno.readTextFileSync(path.replace(/args$/, "stdin")),
      }));
}
