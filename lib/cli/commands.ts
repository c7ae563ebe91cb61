import { type CommandDefinition, defineCommand } from "./framework/command.ts";

/** The tree of all commands. Each is imported on demand, to keep start-up short. */
export const rootCommand: CommandDefinition = defineCommand({
  summary: "A local guard for coding agents",
  options: {
    "help": { description: "Show this help, or after a command its options" },
    "version": { description: "Show the version, and the runtime it was compiled with" },
    "trace-context": {
      valueName: "JSON",
      description: "Before a command: the ids, such as session_id, to record it under",
    },
  },
  subcommands: {
    "doctor": async () => (await import("./doctor.ts")).doctorCommand,
    "install": async () => (await import("./install.ts")).installCommand,
    "uninstall": async () => (await import("./install.ts")).uninstallCommand,
    "config": async () => (await import("./config.ts")).configCommand,
    "undo": async () => (await import("./undo.ts")).undoCommand,
    "report": async () => (await import("./report.ts")).reportCommand,
    "events": async () => (await import("./events.ts")).eventsCommand,
    "export": async () => (await import("./export.ts")).exportCommand,
    "explain": async () => (await import("./explain.ts")).explainCommand,
    "rules": async () => (await import("./rules.ts")).rulesCommand,
    "allow": async () => (await import("./allow.ts")).allowCommand,
    "trust": async () => (await import("./trust.ts")).trustCommand,
    "scan-pii": async () => (await import("./scan_pii.ts")).scanPiiCommand,
    "scan-code": async () => (await import("./scan_code.ts")).scanCodeCommand,
    "scan-prompt": async () => (await import("./scan_prompt.ts")).scanPromptCommand,
    "scan": async () => (await import("./scan_repository.ts")).scanRepositoryCommand,
    "skill-ledger": async () => (await import("./skill_ledger.ts")).skillLedgerCommand,
    "server": async () => (await import("./server.ts")).serverCommand,
    "memo": async () => (await import("./memo.ts")).memoCommand,
    "completion": async () =>
      (await import("./completion.ts")).createCompletionCommand(rootCommand),
    "help": async () => (await import("./help.ts")).createHelpCommand(rootCommand),
  },
});
