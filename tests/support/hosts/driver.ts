import type { Sandbox } from "../sandbox.ts";
import type { ModelProtocol, ToolCall } from "./model_server.ts";

export const FAKE_API_KEY = "scripted-model";

/** What differs between hosts when a test runs one against a scripted model. */
export interface HostDriver<Body = unknown> {
  /** The value of `--host`, which is also the name of the host's executable. */
  id: "claude" | "gemini" | "codex";
  protocol: ModelProtocol<Body>;
  /** Installs the pinned release, and returns the path of its executable. */
  install(): Promise<string>;
  /** Writes settings and sets variables in `sandbox` that select the scripted model. */
  configure(sandbox: Sandbox): void;
  /** Returns the arguments of a headless run of `prompt` in which tools need no approval. */
  getHeadlessArguments(prompt: string, extraArguments: string[]): string[];
  createShellCall(command: string): ToolCall;
  /** Where a project keeps its skills. */
  skillRoot: string;
  /** Absent if a mention in the prompt loads a skill. */
  createSkillCall?(name: string): ToolCall;
  createReadCall(path: string): ToolCall;
  /** Returns a call that replaces the line `oldLine` of the file at `path` with `newLine`. */
  createEditCall(path: string, oldLine: string, newLine: string): ToolCall;
}
