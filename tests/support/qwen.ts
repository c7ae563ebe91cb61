import { join } from "pathe";
import type { JsonObject } from "../../lib/core/json.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import { installNode, installQwenCode } from "../../scripts/toolchain/node.ts";
import { ROOT, TOOLCHAIN } from "../../scripts/toolchain/paths.ts";
import type { ProcessResult } from "../../scripts/toolchain/process.ts";
import { ExtensionFixture, type ProcessOptions } from "./contract.ts";
import {
  getMessageText,
  type ModelRequest,
  type ScriptEntry,
  startModel,
} from "./scripted_model.ts";

/** Disables the host's network use and its background requests, which would consume script turns. */
const QUIET_SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: "openai" } },
  tools: {
    approvalMode: "default",
    useRipgrep: false,
    // Without a terminal for its shell, a headless run can lose a quick command's output.
    shell: { enableInteractiveShell: true },
  },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
  ui: { enableFollowupSuggestions: false },
};

const QUIET_ENVIRONMENT = {
  QWEN_TELEMETRY_ENABLED: "false",
  QWEN_USAGE_STATISTICS_ENABLED: "false",
  QWEN_CODE_DISABLE_PRECONNECT: "1",
  QWEN_CODE_SKIP_UPDATE_CHECK_ONCE: "true",
  QWEN_CODE_SUPPRESS_YOLO_WARNING: "1",
  OPENAI_API_KEY: "none",
  OPENAI_MODEL: "scripted",
  // The default is under TMPDIR, where every sandbox would compile Qwen Code again.
  NODE_COMPILE_CACHE: join(TOOLCHAIN, "cache/node_compile_cache"),
};

/** One headless run, and everything that the model received in it. */
export interface HeadlessRun extends ProcessResult {
  requests: ModelRequest[];
  /** The result of each tool call as the model last received it, in order. */
  toolResults: string[];
  modelSaw(text: string): boolean;
}

/** A sandbox with real Qwen Code on its PATH, as `qwen`. No extension is installed yet. */
export class QwenFixture extends ExtensionFixture {
  private constructor(extension?: string) {
    super(extension);
    Object.assign(this.env, QUIET_ENVIRONMENT);
    this.setSettings({});
  }

  static async create(extension?: string): Promise<QwenFixture> {
    const [node, qwenCode] = await Promise.all([installNode(), installQwenCode()]);
    const command = [node, join(qwenCode, "cli-entry.js")].map(quoteShellWord).join(" ");
    const host = new QwenFixture(extension);
    host.writeFile(join(host.bin, "qwen"), `#!/bin/sh\nexec ${command} "$@"\n`, 0o755);
    return host;
  }

  /** Writes the user's settings.json, with these top-level keys added. */
  setSettings(settings: JsonObject): void {
    const text = JSON.stringify({ ...QUIET_SETTINGS, ...settings });
    this.writeFile(join(this.qwenHome, "settings.json"), text);
  }

  /** Trusts the project explicitly, without which Qwen Code leaves its own hooks out. */
  trustProject(): void {
    const path = join(this.qwenHome, "settings.json");
    const settings = JSON.parse(Deno.readTextFileSync(path));
    settings.security.folderTrust = { enabled: true };
    this.writeFile(path, JSON.stringify(settings));
    const folders = { [this.project]: "TRUST_FOLDER" };
    this.writeFile(join(this.qwenHome, "trustedFolders.json"), JSON.stringify(folders));
  }

  /** Runs `qwen ARGS` with no model, for example `extensions list`. */
  runQwen(args: string[], call?: ProcessOptions): Promise<ProcessResult> {
    return this.runProgram(join(this.bin, "qwen"), args, "", call);
  }

  /** Runs `scripts/deploy.sh ARGS`. */
  runDeploy(args: string[] = [this.extension], call?: ProcessOptions): Promise<ProcessResult> {
    return this.runProgram(join(ROOT, "scripts/deploy.sh"), args, "", call);
  }

  /** Runs `prompt` headless, with every tool approved, against a model that follows `script`. */
  async runPrompt(
    prompt: string,
    script: ScriptEntry[] = [],
    call: ProcessOptions & { args?: string[] } = {},
  ): Promise<HeadlessRun> {
    await using model = startModel(script);
    const env = { ...call.env, OPENAI_BASE_URL: model.url };
    const args = [...call.args ?? ["--yolo"], `--prompt=${prompt}`];
    const outcome = await this.runQwen(args, { ...call, env });
    const { requests } = model;
    const received = JSON.stringify(requests.map((request) => request.messages));
    return {
      ...outcome,
      requests,
      toolResults: (requests.at(-1)?.messages ?? []).filter(({ role }) => role === "tool").map(
        getMessageText,
      ),
      modelSaw: (text) => received.includes(JSON.stringify(text).slice(1, -1)),
    };
  }
}

/** Declares a test that runs Qwen Code. With `installed`, our extension is in place. */
export function testInQwen(
  name: string,
  body: (host: QwenFixture) => Promise<void>,
  { installed = true } = {},
): void {
  Deno.test(name, async () => {
    using host = await QwenFixture.create();
    if (installed) host.linkExtension();
    await body(host);
  });
}
