import { join } from "pathe";
import { ENVIRONMENT_VARIABLES } from "../../lib/hosts/variables.ts";
import { MAX_INPUT_BYTES } from "../../lib/core/limits.ts";
import {
  MAX_PAYLOAD_BYTES,
  MAX_SILENT_SECONDS,
  POOLED_CHANNELS,
  START_SERVER_EXIT_CODE,
} from "../../lib/server/protocol.ts";
import { ROOT } from "../toolchain/paths.ts";

const PLACEHOLDERS: Record<string, string | number> = {
  MAX_PAYLOAD_BYTES,
  MAX_SILENT_SECONDS,
  START_SERVER_EXIT_CODE,
  POOLED_CHANNELS: POOLED_CHANNELS.join(" "),
  // One byte more than the limit, by which agent-sec-hook tells that the event is too large.
  MAX_READ_BYTES: MAX_INPUT_BYTES + 1,
  VARIABLES: ENVIRONMENT_VARIABLES.map((name) => `\${${name}+"${name}=$${name}"}`).join(" "),
};

/** Returns hooks/client.sh with its placeholders filled in, and no comments for bash to read. */
export function renderClient(): string {
  return Deno.readTextFileSync(join(ROOT, "hooks/client.sh"))
    .replace(/^ *# .*\n|^#\n/gm, "")
    .replace(/@([A-Z_]+)@/g, (_, name) => String(PLACEHOLDERS[name]));
}
