import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  createCustomRuleScan,
  createCustomRulesSummary,
  installFakeCli,
} from "../support/fake_cli.ts";
import { getMaskedOutput, removeTags } from "../support/masking.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
} from "../support/payloads.ts";
import { readSecurityEvents, readStoredText } from "../support/stored_state.ts";

const STRICT_MODES = {
  PII_CHECKER_MODE: "block",
  CODE_SCANNER_MODE: "block",
  PROMPT_SCANNER_MODE: "deny",
};
const CLI_ONLY = { ...STRICT_MODES, AGENT_SEC_ENGINE: "cli" };
const WARN_REPLY = {
  verdict: "warn",
  findings: [{
    rule_id: "shell-odd",
    severity: "warn",
    desc_en: "Looks odd.",
    desc_zh: "看起来可疑。",
    evidence: ["raw text"],
  }],
};
const createBadgeReply = (start, end) => ({
  verdict: "deny",
  findings: [{ type: "badge", severity: "deny", span: { start, end } }],
});
const findCall = (listCalls, subcommand) =>
  listCalls().find(({ args }) => args.includes(subcommand));

testContract(
  "agent-sec-cli gets its exact arguments, and credentials only on scan-pii's input",
  async (fixture) => {
    const listCalls = installFakeCli(fixture);
    const token = generateToken();
    const env = {
      PROMPT_SCANNER_SCAN_MODE: "fast",
      PII_CHECKER_INCLUDE_LOW_CONFIDENCE: "1",
      LD_LIBRARY_PATH: "/opt/vendor/lib",
    };
    await fixture.runHook([], {
      ...createPromptEvent(`use ${token}`),
      session_id: " s1 ",
      trace_id: "t1",
    }, {
      env,
    });
    await fixture.runHook(["code-scanner"], {
      ...createCommandEvent(`echo ${token}`),
      session_id: "s1",
      tool_call_id: "call_1",
    }, {
      env,
    });
    const runId = readSecurityEvents(fixture)[0].run_id;
    const traceArguments = [
      "--trace-context",
      `{"agent_name":"qwen-code","trace_id":"t1","session_id":"s1","run_id":"${runId}"}`,
    ];
    assertEquals(listCalls().length, 3);
    assertEquals(findCall(listCalls, "scan-pii"), {
      args: [
        ...traceArguments,
        "scan-pii",
        "--stdin",
        "--format",
        "json",
        "--redact-output",
        "--source",
        "user_input",
        "--include-low-confidence",
      ],
      stdin: `use ${token}`,
    });
    assertEquals(findCall(listCalls, "scan-prompt"), {
      args: [
        ...traceArguments,
        "scan-prompt",
        "--mode",
        "fast",
        "--format",
        "json",
        "--source",
        "user_input",
      ],
      stdin: "use [REDACTED_API_KEY]",
    });
    assertEquals(findCall(listCalls, "scan-code").args, [
      ...[
        "--trace-context",
        `{"agent_name":"qwen-code","session_id":"s1","run_id":"${runId}","tool_call_id":"call_1"}`,
      ],
      ...["scan-code", "--code", "echo [REDACTED_API_KEY]", "--language", "bash"],
    ]);
  },
);

testContract(
  "auto takes the stricter verdict, cli only agent-sec-cli's, and builtin spawns nothing",
  async (fixture) => {
    const listCalls = installFakeCli(fixture, { "scan-code --code ls": WARN_REPLY });
    assertEquals(
      await fixture.sendEvent(createCommandEvent("ls"), {
        env: { ...STRICT_MODES, AGENT_SEC_ENGINE: "builtin" },
      }),
      {},
    );
    assertEquals(listCalls(), []);
    installFakeCli(fixture, { "scan-code": WARN_REPLY });
    const { stopReason } = await fixture.sendEvent(createCommandEvent("ls"), { env: STRICT_MODES });
    assertMatch(stopReason, /^Command not run \(shell-odd\): Looks odd\n/);
    assert(!readStoredText(fixture).includes("raw text"));
    installFakeCli(fixture);
    assertEquals(
      (await fixture.sendEvent(createCommandEvent("git push -f"), { env: STRICT_MODES })).continue,
      false,
    );
    assertEquals(await fixture.sendEvent(createCommandEvent("git push -f"), { env: CLI_ONLY }), {});
  },
);

testContract(
  "a prompt verdict without findings applies, and the reply's summary is not stored",
  async (fixture) => {
    const reply = {
      verdict: "deny",
      threat_type: "jailbreak",
      risk_level: "high",
      confidence: 0.95,
      summary: "QUOTED",
      findings: [],
    };
    installFakeCli(fixture, { "scan-prompt": reply });
    const { reason } = await fixture.sendEvent(createPromptEvent("hello"), { env: CLI_ONLY });
    assertStringIncludes(reason, "jailbreak, risk high, confidence 95%");
    assert(!(reason + readStoredText(fixture)).includes("QUOTED"));
  },
);

testContract(
  "a value that only agent-sec-cli matches is redacted for the model and in the audit log",
  async (fixture) => {
    installFakeCli(fixture, { "scan-pii": createBadgeReply(2, 9) });
    const response = await fixture.sendEvent(
      createOutputEvent(`🙂 B-77-XQ and ${generateToken()}`),
      {
        env: { PII_CHECKER_MODE: "redact" },
      },
    );
    assertEquals(
      removeTags(getMaskedOutput(response)),
      "🙂 [REDACTED_BADGE] and [REDACTED_API_KEY]",
    );
    assert(!readStoredText(fixture).includes("B-77-XQ"));

    installFakeCli(fixture, { "scan-pii": createBadgeReply(90, 99) });
    const invalidSpanResponse = await fixture.sendEvent(createOutputEvent("short"), {
      env: { PII_CHECKER_MODE: "redact" },
    });
    assertMatch(invalidSpanResponse.stopReason, /^Output withheld/);
  },
);

testContract(
  "when agent-sec-cli fails, auto keeps the built-in verdict and cli proceeds as unchecked",
  async (fixture) => {
    const failures = [
      "kill -9 $$",
      "exit 1",
      { verdict: "pass", degraded: true },
      "echo Traceback",
      "yes",
      { verdict: "banana" },
      {
        verdict: "error",
      },
      { verdict: "warn", findings: 5 },
    ];
    for (const failure of failures) {
      installFakeCli(fixture, { "scan-code": failure });
      assertEquals(
        (await fixture.sendEvent(createCommandEvent("git push -f"), { env: STRICT_MODES }))
          .continue,
        false,
      );
      assertEquals(
        await fixture.sendEvent(createCommandEvent("git push -f"), { env: CLI_ONLY }),
        {},
      );
      const [autoEvent, cliOnlyEvent] = readSecurityEvents(fixture, "code_scan").slice(-2);
      assertMatch(autoEvent.details.result.facts.cli_failure, /^agent-sec-cli /);
      assertEquals([autoEvent.result, cliOnlyEvent.verdict], ["succeeded", "unchecked"]);
    }
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"), { env: CLI_ONLY })).systemMessage,
      `${failures.length} unchecked`,
    );
  },
);

testContract(
  "a missing agent-sec-cli, or a command too long for it, is never a silent pass",
  async (fixture) => {
    assertEquals(await fixture.sendEvent(createCommandEvent("git push -f"), { env: CLI_ONLY }), {});
    installFakeCli(fixture);
    const longCommand = createCommandEvent(`git push -f #${"x".repeat(140_000)}`);
    assertEquals(await fixture.sendEvent(longCommand, { env: CLI_ONLY }), {});
    assertEquals(readSecurityEvents(fixture, "code_scan").map((event) => event.verdict), [
      "unchecked",
      "unchecked",
    ]);
    assertEquals((await fixture.sendEvent(longCommand, { env: STRICT_MODES })).continue, false);
  },
);

testContract("a hung agent-sec-cli is killed with its descendants", async (fixture) => {
  const pidFile = `${fixture.root}/pid`;
  installFakeCli(fixture, { "scan-pii": `(sleep 600 & echo $! > '${pidFile}'; wait) & wait` });
  const response = await fixture.sendEvent(createPromptEvent(generateToken()), {
    env: { ...STRICT_MODES, PII_CHECKER_TIMEOUT: "3" },
  });
  assertEquals(response.decision, "block");
  assertStringIncludes(
    readSecurityEvents(fixture, "pii_scan")[0].details.result.facts.cli_failure,
    "did not answer within 3.0 s",
  );
  const { stdout } = new Deno.Command("ps", {
    args: ["-o", "stat=", "-p", Deno.readTextFileSync(pidFile).trim()],
  }).outputSync();
  assertMatch(new TextDecoder().decode(stdout).trim(), /^(Z.*)?$/);
});

testContract(
  "a child that keeps agent-sec-cli's stdout open does not block the hook or lose the reply",
  async (fixture) => {
    const pidFile = `${fixture.root}/pid`;
    installFakeCli(fixture, {
      "scan-code": `sleep 600 & echo $! > '${pidFile}'; echo '${JSON.stringify(WARN_REPLY)}'`,
    });
    try {
      assertEquals(
        (await fixture.sendEvent(createCommandEvent("ls"), { env: CLI_ONLY })).continue,
        false,
      );
    } finally {
      Deno.kill(Number(Deno.readTextFileSync(pidFile)));
    }
  },
);

testContract("an event's calls to agent-sec-cli run concurrently", async (fixture) => {
  // Each subcommand replies only after the other has started.
  const createBarrierScript = (ownName, otherName) =>
    `touch '${fixture.root}/${ownName}'; until [ -e '${fixture.root}/${otherName}' ]; do sleep 0.02; done; echo '{"verdict":"pass"}'`;
  installFakeCli(fixture, {
    "scan-pii": createBarrierScript("pii", "code"),
    "scan-code": createBarrierScript("code", "pii"),
  });
  await fixture.sendEvent(createCommandEvent("ls"), { env: CLI_ONLY });
  assertEquals(readSecurityEvents(fixture).map((event) => event.verdict), ["pass", "pass"]);
});

testContract(
  "records reach agent-sec-cli from the asynchronous hook, redacted and scanned once",
  async (fixture) => {
    assertEquals(await fixture.forwardEvent(createPromptEvent("hello")), {});
    const listCalls = installFakeCli(fixture);
    const event = createPromptEvent(`use ${generateToken()}`);
    assertEquals(await fixture.forwardEvent(event), {});
    const [scan, record, ...remainingCalls] = listCalls();
    assertEquals([scan.args.at(-1), scan.stdin, remainingCalls], [
      "observability",
      "use [REDACTED_API_KEY]",
      [],
    ]);
    assertEquals(record.args, ["observability", "record", "--format", "json", "--stdin"]);
    const { hook, observedAt, metadata, metrics } = JSON.parse(record.stdin);
    assertEquals([hook, observedAt, metadata.sessionId], [
      "before_agent_run",
      event.timestamp,
      event.session_id,
    ]);
    assertEquals([metrics.prompt, metrics.user_input], [scan.stdin, scan.stdin]);
    assertEquals(fixture.readFiles(), {});
  },
);

testContract(
  "a field that agent-sec-cli cannot redact is dropped from its record",
  async (fixture) => {
    const listCalls = installFakeCli(fixture, { "scan-pii": "exit 1" });
    await fixture.forwardEvent(createCommandEvent("ls"));
    assertEquals(JSON.parse(findCall(listCalls, "record").stdin).metrics, {
      tool_name: "run_shell_command",
    });
    assertEquals(
      readSecurityEvents(fixture, "hook_input")[0].details.result.incomplete,
      "text not sent to agent-sec-cli: agent-sec-cli exited with code 1",
    );
  },
);

testContract("a record has the ids of its event's scans, and of no other scan", async (fixture) => {
  const listCalls = installFakeCli(fixture);
  const event = createCommandEvent(`echo ${generateToken()}`);
  await fixture.sendEvent(event);
  await fixture.forwardEvent(event);
  const { metadata } = JSON.parse(findCall(listCalls, "record").stdin);
  const linkedScans = listCalls().filter(({ args }) => {
    const context = args[0] === "--trace-context" ? JSON.parse(args[1]) : {};
    return context.session_id === metadata.sessionId && context.run_id === metadata.runId &&
      context.tool_call_id === metadata.toolCallId;
  });
  assertEquals(linkedScans.map(({ args }) => args.at(-1)).sort(), ["bash", "tool_input"]);
});

testContract("no part of a value that only agent-sec-cli matches is forwarded", async (fixture) => {
  const listCalls = installFakeCli(fixture, {
    "scan-pii": createCustomRuleScan("(command: )?badge [a-z ]+ end"),
  });
  const badgeValue = `badge ${"plum ".repeat(12)}end`;
  // The text is clipped inside the value.
  await fixture.forwardEvent(
    createOutputEvent(`${"word ".repeat(392)}${badgeValue} ${"word ".repeat(900)}`),
  );
  // The match includes the key of the value.
  await fixture.forwardEvent(createCommandEvent(badgeValue));
  const records = listCalls().filter(({ args }) => args.includes("record")).map(({ stdin }) =>
    stdin
  );
  assertEquals(records.map((record) => record.includes("plum")), [false, false]);
  assertStringIncludes(records.join(), "word [REDACTED_BADGE] word");
});

testContract("a scan whose custom rules did not all run is unchecked", async (fixture) => {
  const cases = [
    [{}, "pass"],
    [{ status: "invalid" }, "unchecked"],
    [{ runtime_error_count: 1 }, "unchecked"],
    [{ budget_exhausted: true }, "unchecked"],
    [{ truncated: true }, "unchecked"],
  ];
  for (const [overrides] of cases) {
    const summary = createCustomRulesSummary(overrides);
    installFakeCli(fixture, { "scan-pii": { verdict: "pass", summary } });
    await fixture.runHook(["pii-checker"], createPromptEvent("hello"), { env: CLI_ONLY });
  }
  assertEquals(
    readSecurityEvents(fixture, "pii_scan").map(({ verdict }) => verdict),
    cases.map(([, expected]) => expected),
  );
});

testContract(
  "the asynchronous hook prints only {}, and Stop reports its failure",
  async (fixture) => {
    installFakeCli(fixture, { "observability record": "echo failed >&2; exit 3" });
    const inputs = [
      createPromptEvent("hello"),
      { ...createPromptEvent("hello"), session_id: "" },
      "{",
      "",
    ];
    for (const input of inputs) {
      const { stdout, stderr } = await fixture.runHook(["observability", "--forward-only"], input, {
        env: { PII_CHECKER_MODE: "misspelt" },
      });
      assertEquals([stdout, stderr], ["{}\n", ""]);
    }
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"))).systemMessage,
      "record not sent to agent-sec-cli: agent-sec-cli exited with code 3",
    );
  },
);

testContract(
  "a value that agent-sec-cli reports late is still redacted in the command's record",
  async (fixture) => {
    installFakeCli(fixture, {
      "scan-pii": `sleep 0.2; echo '${JSON.stringify(createBadgeReply(16, 23))}'`,
    });
    await fixture.sendEvent(createCommandEvent("deploy B-77-XQ"));
    assertEquals(
      readSecurityEvents(fixture, "code_scan")[0].details.request.subject,
      "deploy [REDACTED_BADGE]",
    );
    assert(!readStoredText(fixture).includes("B-77-XQ"));
  },
);

testContract(
  "hung calls are killed before the host's timeout, even with the maximum CLI timeouts",
  async (fixture) => {
    const hangScript = "sleep 600";
    installFakeCli(fixture, {
      "scan-code": hangScript,
      "scan-pii": hangScript,
      "observability record": hangScript,
    });
    await Promise.all([
      fixture.sendEvent(createCommandEvent("ls")),
      fixture.runHook(["observability", "--forward-only"], createCommandEvent("ls")),
    ]);
    const [codeScan, forwarding] = ["code_scan", "hook_input"].map((category) =>
      readSecurityEvents(fixture, category)[0].details.result
    );
    assertStringIncludes(codeScan.facts.cli_failure, "before the deadline");
    // The scan before the record has used 5 of the 8 seconds.
    assertStringIncludes(forwarding.incomplete, "before the deadline");
  },
);

testContract(
  "agent-sec-cli inherits AGENT_SEC_DATA_DIR unless the project set it",
  async (fixture) => {
    const outputPath = `${fixture.root}/inherited`;
    installFakeCli(fixture, { "scan-code": `echo "[$AGENT_SEC_DATA_DIR]" >> '${outputPath}'` });
    const env = { AGENT_SEC_DATA_DIR: `${fixture.project}/logs` };
    await fixture.sendEvent(createCommandEvent("ls"), { env });
    fixture.writeFile(".env", `AGENT_SEC_DATA_DIR=${env.AGENT_SEC_DATA_DIR}`);
    await fixture.sendEvent(createCommandEvent("ls"), { env });
    assertEquals(Deno.readTextFileSync(outputPath), `[${env.AGENT_SEC_DATA_DIR}]\n[]\n`);
  },
);
