import { defineCommand } from "./framework/command.ts";

export const skillLedgerCommand = defineCommand({
  summary: "Sign skills, so that a changed or risky one is not loaded without approval",
  subcommands: {
    init: async () => (await import("./skill_ledger/init.ts")).initCommand,
    scan: async () => (await import("./skill_ledger/scan.ts")).scanCommand,
    certify: async () => (await import("./skill_ledger/certify.ts")).certifyCommand,
    check: async () => (await import("./skill_ledger/check.ts")).checkCommand,
    show: async () => (await import("./skill_ledger/show.ts")).showCommand,
    status: async () => (await import("./skill_ledger/status.ts")).statusCommand,
    audit: async () => (await import("./skill_ledger/audit.ts")).auditCommand,
    decide: async () => (await import("./skill_ledger/decide.ts")).decideCommand,
    diff: async () => (await import("./skill_ledger/diff.ts")).diffCommand,
    forget: async () => (await import("./skill_ledger/forget.ts")).forgetCommand,
  },
});
