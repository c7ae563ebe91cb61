import type { Settings } from "../config/table.ts";
import { usesCliEngine } from "../engines/select.ts";

/**
 * Returns true if the server may handle events under `settings`. agent-sec-cli is slow and needs
 * the host's whole environment, which the client does not send.
 */
export function canUseServer(settings: Settings): boolean {
  return settings.values["server.enabled"] && !usesCliEngine(settings);
}
