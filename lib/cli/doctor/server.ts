import type { Settings } from "../../config/table.ts";
import { createSuccess, type Diagnostic } from "../../core/diagnostic.ts";
import { listRunningServers } from "../../server/directory.ts";
import { describeServerStatus } from "../../server/status.ts";

/** No state of the server is a failure, since every event can also run one-shot. */
export function diagnoseServer(settings: Settings): Diagnostic[] {
  const servers = listRunningServers(settings.paths);
  return [createSuccess("server", describeServerStatus(servers, settings))];
}
