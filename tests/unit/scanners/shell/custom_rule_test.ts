import { assertEquals } from "@std/assert";
import { createCommandRule } from "../../../../lib/scanners/shell/custom_rule.ts";
import { assertClean, assertFlagged, scanCommand } from "./support.ts";

const RULE = { id: "team.deploy", severity: "warn", summary: "Deploys" } as const;

Deno.test("createCommandRule() needs every part that is declared to match", () => {
  const rule = createCommandRule({
    ...RULE,
    program: "shipit",
    subcommand: ["app", "deploy"],
    flags: ["-f", "--force"],
    args: (arg) => arg.startsWith("prod"),
  });
  assertFlagged(RULE.id, [
    "shipit app deploy --force prod",
    "sudo ./bin/shipit --region eu app deploy -vf prod-2",
    "sh -c 'shipit app deploy prod -f'",
  ], { customRules: [rule] });
  assertClean([
    "shipit app deploy prod",
    "shipit app deploy -f staging",
    "shipit app status deploy -f prod",
    "echo shipit app deploy -f prod",
  ], { customRules: [rule] });
});

Deno.test("createCommandRule() reports the user's summary and advice", () => {
  const rule = createCommandRule({
    ...RULE,
    program: "npm",
    subcommand: ["test"],
    advice: "Use make",
  });
  assertEquals(scanCommand("npm test", { customRules: [rule] }).findings, [{
    rule: RULE.id,
    severity: "warn",
    summary: { en: "Deploys", zh: "Deploys" },
    advice: { en: "Use make", zh: "Use make" },
  }]);
});
