import { createPluginAdapter } from "../plugin_adapter.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { encodeResponse } from "./encode.ts";

export const codexAdapter = createPluginAdapter({
  id: "codex",
  displayName: "Codex CLI",
  agentName: "codex",
  format: PAYLOAD_FORMAT,
  loadDiscovery: () => import("./discovery.ts"),
  loadPlugin: async () => (await import("./plugin.ts")).plugin,
  encodeMergedResponse: encodeResponse,
  // Codex loads variables from no file of a project.
  findProjectOverride: () => Promise.resolve(undefined),
});
