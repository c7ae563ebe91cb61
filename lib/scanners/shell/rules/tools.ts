import type { ShellRule } from "../types.ts";
import { createCallMatcher } from "./pattern.ts";

/** The program name under which a tool's `destroy` operation is evaluated. */
export const DESTRUCTIVE_TOOL_PROGRAM = "mcp-destroy";

export const rules: ShellRule[] = [
  {
    id: "tool.destructive-call",
    severity: "warn",
    summary: {
      en: "Calls an MCP tool whose name says that it deletes a resource",
      zh: "调用名称表明会删除资源的 MCP 工具",
    },
    advice: {
      en: "Show the user what would be deleted, and let them confirm",
      zh: "先向用户说明将删除的内容，并请其确认",
    },
    ...createCallMatcher(DESTRUCTIVE_TOOL_PROGRAM),
    examples: { flagged: ["mcp-destroy delete_repository"], clean: ["echo delete_repository"] },
  },
];
