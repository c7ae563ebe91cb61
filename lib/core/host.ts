import type { Environment, VariablePaths, VariableSource } from "./environment.ts";
import type { SkillDiscovery } from "./skill_discovery.ts";

export type HostId = "qwen" | "claude" | "gemini" | "codex";

/** What code outside `lib/hosts` may know about the coding agent that calls us. */
export interface Host extends VariableSource {
  id: HostId;
  /** The product's name, for messages. */
  displayName: string;
  /** The `agent_name` in the trace context of agent-sec-cli. */
  agentName: string;
  /** Returns where and by which rules the host finds skills. Absent if we do not check its skills. */
  getSkillDiscovery?(paths: VariablePaths, environment: Environment): Promise<SkillDiscovery>;
  /** Returns the paths of the files that the host may load as instructions. They need not exist. */
  listInstructionFiles?(paths: VariablePaths, environment: Environment): Promise<string[]>;
}

/** The only host of 0.1.0, whose audit records name none. */
export const ORIGINAL_HOST_ID: HostId = "qwen";
