import { isObject } from "../../core/json.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { createPluginAdapter } from "../plugin_adapter.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { encodeResponse } from "./encode.ts";

export const claudeAdapter = createPluginAdapter({
  id: "claude",
  displayName: "Claude Code",
  agentName: "claude-code",
  format: PAYLOAD_FORMAT,
  loadDiscovery: () => import("./discovery.ts"),
  loadPlugin: async () => (await import("./plugin.ts")).plugin,
  encodeMergedResponse: encodeResponse,

  findProjectOverride({ project, home }, name, value) {
    const path = ["settings.local.json", "settings.json"]
      .map((fileName) => `${project}/.claude/${fileName}`)
      .find((path) => {
        const { env } = readJsonFileOrEmpty(path);
        return project !== home && isObject(env) && env[name] === value;
      });
    return Promise.resolve(path === undefined ? undefined : { path });
  },
});
