import { join } from "pathe";
import type { JsonObject } from "../../../lib/core/json.ts";
import { installGeminiCli } from "../../../scripts/toolchain/hosts.ts";
import { TOOLCHAIN } from "../../../scripts/toolchain/paths.ts";
import { FAKE_API_KEY, type HostDriver } from "./driver.ts";
import { createEventStream, type ModelProtocol } from "./model_server.ts";
import { MODEL_URL } from "./network_namespace.ts";

/** The fields of a `generateContent` request that the tests read. */
interface GenerateContentRequest {
  contents: { parts: { functionResponse?: { response: JsonObject } }[] }[];
}

const SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: "gemini-api-key" } },
  // An explicit model prevents the routing request that "auto" sends before each prompt.
  model: { name: "gemini-2.5-pro" },
};

const protocol: ModelProtocol<GenerateContentRequest> = {
  classifyRequest(path) {
    if (path.endsWith(":streamGenerateContent")) return "agent";
    return /:(generateContent|countTokens)$/.test(path) ? "auxiliary" : undefined;
  },

  encodeResponse({ text, calls }, path) {
    if (path.endsWith(":countTokens")) return Response.json({ totalTokens: 100 });
    const parts = [
      ...text === undefined ? [] : [{ text }],
      ...calls.map(({ id, tool, args }) => ({
        functionCall: { id: `call_${id}`, name: tool, args },
      })),
    ];
    const body = {
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    };
    return path.endsWith(":generateContent") ? Response.json(body) : createEventStream([body]);
  },

  listToolResults: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).flatMap(({ functionResponse }) =>
      functionResponse ? Object.values(functionResponse.response).join("\n") : []
    ),
};

export const geminiDriver: HostDriver<GenerateContentRequest> = {
  id: "gemini",
  protocol,
  install: installGeminiCli,
  configure(sandbox) {
    const { env, home, project } = sandbox;
    sandbox.writeFile(join(home, ".gemini/settings.json"), JSON.stringify(SETTINGS));
    sandbox.writeFile(
      join(home, ".gemini/trustedFolders.json"),
      JSON.stringify({ [project]: "TRUST_FOLDER" }),
    );
    Object.assign(env, {
      GEMINI_API_KEY: FAKE_API_KEY,
      GOOGLE_GEMINI_BASE_URL: MODEL_URL,
      NODE_COMPILE_CACHE: join(TOOLCHAIN, "cache/node_compile_cache"),
      GEMINI_CLI_NO_RELAUNCH: "true",
      GEMINI_FORCE_FILE_STORAGE: "true",
      GEMINI_TELEMETRY_ENABLED: "false",
    });
  },
  getHeadlessArguments: (prompt, extraArguments) => [
    ...["--approval-mode", "yolo", ...extraArguments, `--prompt=${prompt}`],
  ],
  createShellCall: (command) => ({ tool: "run_shell_command", args: { command } }),
  skillRoot: ".gemini/skills",
  createSkillCall: (name) => ({ tool: "activate_skill", args: { name } }),
  createReadCall: (path) => ({ tool: "read_file", args: { file_path: path } }),
  createEditCall: (path, oldLine, newLine) => ({
    tool: "replace",
    args: { file_path: path, old_string: oldLine, new_string: newLine, instruction: "Edit a line" },
  }),
};
