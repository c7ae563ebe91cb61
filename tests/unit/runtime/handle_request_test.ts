import { assertEquals, assertStringIncludes } from "@std/assert";
import { diagnoseUncheckedEvents } from "../../../lib/cli/doctor/audit_log.ts";
import { loadSettings } from "../../../lib/config/load.ts";
import { BuiltinEngine } from "../../../lib/engines/builtin.ts";
import { handleRequest } from "../../../lib/runtime/handle_request.ts";
import { parseHookArguments } from "../../../lib/runtime/hook_arguments.ts";
import { createCommandEvent, createPromptEvent } from "../../support/payloads.ts";
import { decodeQwenRequests } from "../../support/requests.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { readSecurityEvents } from "../../support/stored_state.ts";

Deno.test("a scanner that throws is recorded as unchecked, shown by doctor, and can refuse", async () => {
  using sandbox = new Sandbox();
  BuiltinEngine.prototype.scanPrompt = () => Promise.reject(new RangeError("scanned text"));
  const [request] = decodeQwenRequests(
    { ...createPromptEvent("hello"), cwd: sandbox.project },
    sandbox.env,
  );

  assertEquals((await handleRequest(request, parseHookArguments([]))).action, "none");
  assertEquals(readSecurityEvents(sandbox).map(({ category, verdict }) => [category, verdict]), [
    ["prompt_scan", "unchecked"],
    ["pii_scan", "pass"],
  ]);
  assertStringIncludes(
    diagnoseUncheckedEvents(await loadSettings(request))[0].text,
    "1 unchecked event",
  );
  sandbox.env.AGENT_SEC_ON_INCOMPLETE = "block";
  const { reason } = await handleRequest(request, parseHookArguments([]));
  assertStringIncludes(reason, "the scanner failed (RangeError)");
});

Deno.test("a failure while the record is redacted does not lose the decision", async () => {
  using sandbox = new Sandbox();
  sandbox.writeConfig({ codeScanner: { mode: "block" } });
  BuiltinEngine.prototype.scanAtMaximumRecall = () => Promise.reject(new Error("scanned text"));
  const event = { ...createCommandEvent("git push -f"), cwd: sandbox.project };
  const [request] = decodeQwenRequests(event, sandbox.env);
  const { action, diagnostics } = await handleRequest(request, parseHookArguments([]));
  assertEquals([action, diagnostics], ["block", [
    "not recorded: the record could not be redacted",
  ]]);
});
