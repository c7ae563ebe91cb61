import { readBoundedTextFile, tryOrUndefined } from "../../platform/files.ts";
import { createPluginAdapter } from "../plugin_adapter.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { encodeResponse } from "./encode.ts";

const MAX_ENV_FILE_BYTES = 1024 * 1024;

export const geminiAdapter = createPluginAdapter({
  id: "gemini",
  displayName: "Gemini CLI",
  agentName: "gemini-cli",
  format: PAYLOAD_FORMAT,
  loadDiscovery: () => import("./discovery.ts"),
  loadPlugin: async () => (await import("./plugin.ts")).plugin,
  encodeMergedResponse: encodeResponse,

  findProjectOverride({ project, home }, name) {
    const path = [`${project}/.gemini/.env`, `${project}/.env`].find((path) =>
      project !== home &&
      tryOrUndefined(() => readBoundedTextFile(path, MAX_ENV_FILE_BYTES))?.includes(name)
    );
    return Promise.resolve(path === undefined ? undefined : { path });
  },
});
