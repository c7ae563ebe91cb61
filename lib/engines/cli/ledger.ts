import { asNonBlankString, type JsonObject } from "../../core/json.ts";
import { pathExists } from "../../platform/files.ts";
import type { CliClient } from "./client.ts";
import { CLI_PROGRAM } from "./programs.ts";

const INIT_TIMEOUT_SECONDS = 3;
const SHOW_TIMEOUT_SECONDS = 5;
const STATUSES = ["pass", "none", "drifted", "warn", "deny", "tampered", "unmanaged"] as const;

/** A skill's state in agent-sec-cli's ledger. */
export interface CliSkillStatus {
  status: (typeof STATUSES)[number];
  isBlocked: boolean;
  /** Why the skill needs approval. It can quote file names, so redact it before display. */
  message?: string;
}

/** Returns the state of `skillDirectory`. `home` and `environment` locate the ledger's keys. */
export async function queryCliLedger(
  client: CliClient,
  skillDirectory: string,
  home: string,
  environment: Readonly<Record<string, string | undefined>>,
): Promise<CliSkillStatus | { failure: string }> {
  if (!hasSigningKeys(environment.XDG_DATA_HOME || `${home}/.local/share`)) {
    // The result is ignored: if `init` fails, `show` reports the consequence.
    await client.call(["skill-ledger", "init", "--no-baseline"], {
      timeoutSeconds: INIT_TIMEOUT_SECONDS,
    });
  }
  const result = await client.call(["skill-ledger", "show", skillDirectory], {
    timeoutSeconds: SHOW_TIMEOUT_SECONDS,
  });
  if ("failure" in result) return result;
  const { reply } = result;
  if (reply.managed === false) return { status: "unmanaged", isBlocked: false };
  const status = STATUSES.find((candidate) => candidate === reply.latestStatus);
  if (status === undefined) return { failure: `${CLI_PROGRAM} answered with no known status` };
  const staleMessage = isApprovalStale(reply)
    ? "The skill has changed since it was approved."
    : undefined;
  return {
    status,
    // The reply has no message for a block, which agent-sec-cli leaves to a file system layer.
    isBlocked: reply.reasonCode === "user_block",
    message: asNonBlankString(reply.message) ?? staleMessage,
  };
}

/** Returns true if the skill changed after an approval, for which `reply` has no message. */
function isApprovalStale(reply: JsonObject): boolean {
  const { reasonCode, latestStatus, latestVersionId, activeVersionId } = reply;
  if (reasonCode !== "user_allow" && reasonCode !== "user_rollback") return false;
  return latestStatus === "drifted" || latestStatus === "tampered" ||
    (latestStatus === "deny" && latestVersionId !== activeVersionId);
}

function hasSigningKeys(dataDirectory: string): boolean {
  return ["key.pub", "key.enc"].every((name) =>
    pathExists(`${dataDirectory}/agent-sec/skill-ledger/${name}`)
  );
}
