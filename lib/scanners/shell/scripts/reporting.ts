import type { Call } from "../analysis/call.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import type { ShellRule } from "../types.ts";

/** Rules about how a command is written, or about a practice that a project has chosen. */
const PRACTICE_RULE =
  /^(?:security|permissions|archive|session|packages\.skip|git\.insecure|code\.(?:skip|unsafe|weak)|system\.(?:kill|stop)|credentials\.show|send\.(?:files|secret-variable)|files\.(?:unset-variable|failed-cd|overwrite-input|mirror-delete))/;
/** Rules that match the setup and teardown of test resources. */
const TEARDOWN_RULE =
  /^(?:container|database|cluster|code\.wipe|send\.delete|git\.delete-ref|credentials\.read|system\.change-files)/;
const ROUTINE_NAME =
  /(?:^|[^a-z])(?:pre|post)?(?:tests?|spec|e2e|build|compile|lint|check|typecheck|format|fmt|dev|start|serve|watch|coverage|bench|ci|all|gradlew|mvnw|configure)(?:[^a-z]|$)/i;

/**
 * Returns true if the match of `rule` on `call` is reported. A script is written once and run
 * often, and is analyzed without its inputs, so fewer matches count there than in a typed command.
 */
export function isReported(rule: ShellRule, call: Call): boolean {
  const { script } = call.context;
  if (script === undefined) return true;
  if (PRACTICE_RULE.test(rule.id)) return false;
  const dependsOnTarget = rule.warnsOfLoss || /^(?:files|system|disk)\./.test(rule.id);
  if (dependsOnTarget && hasUnknownTarget(call)) return false;
  if (!ROUTINE_NAME.test(script.entryName)) return true;
  // A build script may install a missing tool with `curl | sh`.
  return !TEARDOWN_RULE.test(rule.id) && !(rule.id === "run.downloaded-code" && call.isConditional);
}

function hasUnknownTarget({ files, args, context }: Call): boolean {
  const changedFiles = files.filter(({ action }) => action !== "read");
  // A script that clones into a missing directory resets a work tree of its own.
  const isCreatedLater = context.target === "local" &&
    context.pathContext.fileReader?.getFileKind(context.cwd) === undefined;
  // Resolving `$ROOT/..` removes the symbolic value from `path`, but not from `rawPath`.
  return changedFiles.length > 0
    ? changedFiles.every(({ path, rawPath }) => hasSymbolicValue(path + rawPath))
    : [context.cwd, ...args].some(hasSymbolicValue) || isCreatedLater;
}
