import type { Environment, VariablePaths } from "../core/environment.ts";
import type { Host } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import { type GuardResponse, mergeResponses } from "../core/response.ts";
import type { SkillDiscovery } from "../core/skill_discovery.ts";
import type { HostAdapter } from "./adapter.ts";
import {
  decodePluginRequests,
  type PayloadFormat,
  PLUGIN_HOOK_TIMEOUT_MS,
} from "./decode_requests.ts";
import type { Plugin } from "./plugin.ts";

/** The exports of a host's `discovery.ts`. */
interface DiscoveryModule {
  getSkillDiscovery(paths: VariablePaths, environment: Environment): SkillDiscovery;
  listInstructionFiles(paths: VariablePaths, environment: Environment): string[];
}

/** A host that `agent-sec install` adds a plugin to. */
export interface PluginHost extends Host {
  format: PayloadFormat;
  loadDiscovery(): Promise<DiscoveryModule>;
  loadPlugin(): Promise<Plugin>;
  /** Returns the JSON object for stdout at the event in `fields`, or undefined for no output. */
  encodeMergedResponse(response: GuardResponse, fields: JsonObject): JsonObject | undefined;
}

export type PluginAdapter = HostAdapter & PluginHost;

export function createPluginAdapter(host: PluginHost): PluginAdapter {
  const adapter: PluginAdapter = {
    ...host,
    getSkillDiscovery: async (paths, environment) =>
      (await host.loadDiscovery()).getSkillDiscovery(paths, environment),
    listInstructionFiles: async (paths, environment) =>
      (await host.loadDiscovery()).listInstructionFiles(paths, environment),
    decodeRequests: (payload, invocation) =>
      decodePluginRequests(host.format, adapter, payload, invocation),
    encodeResponse: (handled, { fields }) =>
      host.encodeMergedResponse(mergeResponses(handled.map(({ response }) => response)), fields),
    encodeNotice: (userMessage, { fields }) =>
      host.encodeMergedResponse({ action: "warn", userMessage }, fields),
    diagnoseInstallation: async (settings) =>
      (await import("./plugin_diagnostics.ts")).diagnosePlugin(host, settings),
    loadInstaller: async () =>
      (await import("./plugin_installation.ts")).createInstaller(host.id, await host.loadPlugin()),
    getTimeoutMs: () => PLUGIN_HOOK_TIMEOUT_MS,
  };
  return adapter;
}
