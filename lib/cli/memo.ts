import { defineCommand } from "./framework/command.ts";

export const memoCommand = defineCommand({
  summary: "Create, wire up and check a Memo",
  description: "A Memo is a set of notes in .harness/ from which agents resume work after a " +
    "restart or a compaction.",
  subcommands: {
    init: async () => (await import("./memo/init.ts")).memoInitCommand,
    patch: async () => (await import("./memo/patch.ts")).memoPatchCommand,
    check: async () => (await import("./memo/check.ts")).memoCheckCommand,
  },
});
