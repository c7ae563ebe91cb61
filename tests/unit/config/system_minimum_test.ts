import { assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { loadSettings } from "../../../lib/config/load.ts";
import { isStricter, mergeSettings } from "../../../lib/config/merge.ts";
import { getFixedPaths } from "../../../lib/config/paths.ts";
import { applySystemMinimum } from "../../../lib/config/system_minimum.ts";
import { SETTINGS } from "../../../lib/config/table.ts";
import { createBuiltinEngine } from "../../../lib/engines/builtin.ts";
import { updateExceptions } from "../../../lib/policy/exception_store.ts";
import { loadExceptions } from "../../../lib/policy/exceptions.ts";
import { Sandbox } from "../../support/sandbox.ts";

function loadWithPolicy(sandbox, policy, variables = {}) {
  const environment = { ...sandbox.env, ...variables };
  const text = typeof policy === "string" ? policy : JSON.stringify(policy);
  const systemConfig = sandbox.writeFile(`${sandbox.root}/etc/config.jsonc`, text);
  const paths = { ...getFixedPaths(sandbox.project, environment), systemConfig };
  return loadSettings({ projectDirectory: sandbox.project, environment }, paths);
}

Deno.test("no combination of sources loosens the administrator's values", () => {
  const keys = [
    "profile",
    "engine",
    "piiChecker.mode",
    "piiChecker.enabled",
    "codeScanner.mode",
    "skillLedger.mode",
  ];
  const createValue = (key) => {
    const { expectedValues, parse } = SETTINGS[key].type;
    return fc.constantFrom(...expectedValues.split(", ").map(parse));
  };
  const source = fc.record(Object.fromEntries(keys.map((key) => [key, createValue(key)])), {
    requiredKeys: [],
  });
  fc.assert(
    fc.property(source, source, source, source, (system, user, environment, project) => {
      const merged = mergeSettings({ user, environment, project });
      applySystemMinimum(merged, system);
      const loosened = Object.keys(system).filter((key) =>
        isStricter(SETTINGS[key], system[key], merged.values[key])
      );
      assertEquals(loosened, []);
      if (system.profile === "protect" || "piiChecker.mode" in system) {
        assertEquals(
          merged.values["piiChecker.enabled"] || system["piiChecker.enabled"] === false,
          true,
        );
      }
    }),
    { seed: 19, numRuns: 500 },
  );
});

Deno.test("the administrator's profile is a minimum that others can tighten", async () => {
  using sandbox = new Sandbox();
  sandbox.writeConfig({
    "codeScanner.mode": "observe",
    "piiChecker.mode": "block",
    "trail.retentionDays": 400,
    "trail.dir": "/user",
  });
  const policy = { "profile": "protect", "trail.retentionDays": 90, "trail.dir": "/central" };
  const variables = { PROMPT_SCANNER_HOOK_ENABLED: "false", PROMPT_SCANNER_MODE: "deny" };
  const { values, sources, rejectedOverrides, tightenedFrom } = await loadWithPolicy(
    sandbox,
    policy,
    variables,
  );
  const expected = {
    "codeScanner.mode": "ask system",
    "piiChecker.mode": "block user",
    "promptScanner.mode": "deny environment",
    "promptScanner.enabled": "true system",
    "trail.retentionDays": "400 user",
    "trail.dir": "/central system",
  };
  for (const key in expected) assertEquals(`${values[key]} ${sources[key]}`, expected[key]);
  assertEquals(rejectedOverrides.map(({ key }) => key), [
    "promptScanner.enabled",
    "codeScanner.mode",
    "trail.dir",
  ]);
  assertEquals(tightenedFrom["piiChecker.mode"], "redact");
});

Deno.test("forbidden and unreadable policies disable matching exceptions", async () => {
  using sandbox = new Sandbox();
  const { paths } = await loadWithPolicy(sandbox, {
    forbiddenExceptions: ["git.*", "github.token"],
  });
  const createException = (rule) => ({
    id: rule,
    rule,
    scope: "project",
    match: sandbox.project,
    shown: "",
    reason: "test",
  });
  await updateExceptions(paths, () => ["git.clean", "api_key", "email"].map(createException));
  const findAll = () => {
    const { find } = loadExceptions(paths);
    const subject = { project: sandbox.project };
    return [
      find("git.clean", subject),
      find("github.token", subject, "api_key"),
      find("other.token", subject, "api_key"),
      find("email", subject),
    ];
  };
  assertEquals(findAll(), [undefined, undefined, "api_key", "email"]);

  const { values, problems } = await loadWithPolicy(sandbox, "{ broken");
  assertEquals([values["codeScanner.mode"], ...findAll()], [
    "ask",
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
  assertMatch(problems[0].en, /Cannot read .*etc\/config\.jsonc/);
});

Deno.test("the user's patterns cannot crowd out the administrator's", async () => {
  using sandbox = new Sandbox();
  const createPattern = (id) => ({ id, pattern: `${id}-\\d+`, examples: { flagged: `${id}-1` } });
  sandbox.writeConfig({
    rules: { patterns: Array.from({ length: 100 }, (_, index) => createPattern(`u${index}`)) },
  });
  const settings = await loadWithPolicy(sandbox, { rules: { patterns: [createPattern("corp")] } });
  const scan = await createBuiltinEngine(settings).scanSensitive(
    `${"word ".repeat(10_000)}corp-42`,
  );
  assertEquals([scan.status, scan.findings.map(({ rule }) => rule)], ["incomplete", ["corp"]]);
});
