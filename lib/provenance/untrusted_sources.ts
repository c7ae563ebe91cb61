import type { ToolCall } from "../core/operation.ts";

export const DEPENDENCY_DIRECTORIES = ["node_modules", "site-packages", "vendor", "third_party"];

const EXTERNAL_TOOL = /web|mcp|browser|fetch/i;
const EXTERNAL_PATH = new RegExp(
  String.raw`(?:^|[\s/"'=])(?:${
    DEPENDENCY_DIRECTORIES.join("|")
  }|\.cargo/registry|pkg/mod|Downloads)(?:[/\s"']|$)`,
);
/** Where downloads and clones of other projects usually are. */
const TEMPORARY_PATH = /^(?:\/private)?\/(?:var\/)?(?:tmp|folders)\//;
/** Commands that print text from a server, an issue tracker, a mailbox or a package. */
const EXTERNAL_COMMAND = new RegExp(
  [
    String.raw`\b(?:curl|wget|xh|lynx|w3m|nc|jira|mutt|npx|bunx|uvx)\b(?![./-])`,
    String
      .raw`\b(?:npm|pnpm|yarn|bun|pip3?|uv|cargo|gem|go|composer|brew) (?:view|info|show|search|i|install|ci|add|get|update|dlx)\b`,
    // After a change, these print only its address.
    String.raw`\b(?:gh|glab) (?!auth |(?:pr|mr|issue) (?:create|edit|merge|close|ready|comment)\b)`,
    String.raw`\bgit (?:clone|fetch|pull)\b`,
    String.raw`\bhttps?://`,
  ].join("|"),
);

/** Returns true if `name` is that of a web or MCP tool, on any host. */
export function isExternalTool(name: string): boolean {
  return EXTERNAL_TOOL.test(name);
}

/** Returns true if the result of `tool` is text from outside the user's project. */
export function hasUntrustedResult({ name, operations }: ToolCall, project: string): boolean {
  return isExternalTool(name) || operations.some((operation) => {
    if (operation.kind === "execute") {
      return EXTERNAL_COMMAND.test(operation.command) || EXTERNAL_PATH.test(operation.command);
    }
    if (operation.kind !== "read") return false;
    const { path } = operation;
    return path.startsWith(`${project}/`)
      ? EXTERNAL_PATH.test(path.slice(project.length))
      : EXTERNAL_PATH.test(path) || TEMPORARY_PATH.test(path);
  });
}
