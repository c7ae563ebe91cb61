import type { HostAdapter } from "../adapter.ts";
import type { Payload } from "../payload.ts";
import { decodeRequests } from "./decode.ts";
import { encodeResponse } from "./encode.ts";
import { getHookTimeoutMs } from "./event_names.ts";

export const qwenAdapter: HostAdapter = {
  id: "qwen",
  displayName: "Qwen Code",
  agentName: "qwen-code",
  findProjectOverride: async (paths, name, value) =>
    (await import("./variable_origin.ts")).findProjectOverride(paths, name, value),
  getSkillDiscovery: async (paths, environment) =>
    (await import("./skill_discovery.ts")).getSkillDiscovery(paths, environment),
  listInstructionFiles: async (paths) =>
    (await import("./instruction_files.ts")).listInstructionFiles(paths),
  decodeRequests: (payload, invocation) => decodeRequests(payload, invocation, qwenAdapter),
  createHookConfig: async (variant) => (await import("./hook_config.ts")).createManifest(variant),
  diagnoseInstallation: async (settings) =>
    (await import("./doctor/installation.ts")).diagnoseInstallation(settings, qwenAdapter),
  getHookEnvironment: async (settings) =>
    (await import("./hook_environment.ts")).getHookEnvironment(settings),
  encodeResponse,
  encodeNotice: (systemMessage) => ({ systemMessage }),
  loadInstaller: async () => (await import("./installer.ts")).installer,
  getTimeoutMs: ({ fields }) => getHookTimeoutMs(fields.hook_event_name),
};

/** Claude Code sends no `timestamp`. Variables cannot tell: either host can start the other. */
export function isQwenPayload({ fields }: Payload): boolean {
  return "timestamp" in fields;
}
