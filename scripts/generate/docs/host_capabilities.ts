import type { EventKind } from "../../../lib/core/event.ts";
import type { Capabilities } from "../../../lib/core/request.ts";
import { CAPABILITIES } from "../../../lib/hosts/qwen/capabilities.ts";
import { HOOKED_EVENTS, type HookedEvent } from "../../../lib/hosts/qwen/event_names.ts";
import { ADAPTERS, PLUGIN_ADAPTERS } from "../../../lib/hosts/registry.ts";

type EventEntry = [name: string, definition: { kind: EventKind; capabilities: Capabilities }];

const canBlock = ({ actions }: Capabilities) => actions.has("block");

const ROWS: [title: string, kind: EventKind, hasCapability: (item: Capabilities) => unknown][] = [
  ["Block a prompt", "prompt", canBlock],
  ["Block a slash command", "expansion", canBlock],
  ["Deny a tool call", "tool-call", canBlock],
  ["Ask about a tool call", "tool-call", ({ actions }) => actions.has("ask")],
  ["Restore placeholders in a call", "tool-call", (item) => item.canRewriteInput],
  ["Warn during the turn", "tool-result", (item) => item.canNotifyUser],
  ["Mask or withhold a result", "tool-result", ({ actions }) => actions.has("redact")],
  ["Have a subagent's reply rewritten", "subagent-stop", canBlock],
  ["Have the reply rewritten", "stop", canBlock],
];

/** Returns the Markdown of docs/host-capabilities.md. */
export function renderHostCapabilities(): string {
  const qwenEvents = Object.entries(HOOKED_EVENTS).map((
    [name, kind],
  ): EventEntry => [name, { kind, capabilities: CAPABILITIES[name as HookedEvent] }]);
  const columns = [
    qwenEvents,
    ...PLUGIN_ADAPTERS.map(({ format }) => Object.entries(format.events)),
  ];
  const rows = ROWS.map(([title, kind, hasCapability]) => [
    title,
    ...columns.map((events) =>
      events.filter(([, event]) => event.kind === kind && hasCapability(event.capabilities))
        .map(([name]) => name).join(", ") || "No"
    ),
  ]);
  const header = ["Capability", ...ADAPTERS.map(({ displayName }) => displayName)];
  return `# Host capabilities

Generated from the adapters in \`lib/hosts\` by \`deno task generate\`. A cell names the events at which agent-sec can act. [Other hosts](hosts.md) describes installation and each host's limits.

<!-- deno-fmt-ignore -->
${[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}
`;
}
