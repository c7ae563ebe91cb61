import { assert } from "@std/assert";
import { generateToken } from "../support/credentials.ts";
import { testInQwen } from "../support/qwen.ts";
import { runShell, startModel } from "../support/scripted_model.ts";
import { Terminal } from "../support/terminal.ts";

testInQwen(
  "in the terminal, a secret in a batch's earlier failure is withheld from the model, and Stop shows warnings",
  async (host) => {
    const token = generateToken();
    host.writeFile("app.ini", `auth = ${token}\n`);
    await using model = startModel([
      [runShell("cat app.ini; exit 3"), runShell("echo second")],
      "Carrying on",
    ]);
    await using terminal = new Terminal(host, "Look around", {
      OPENAI_BASE_URL: model.url,
      PII_CHECKER_MODE: "redact",
    });
    await terminal.waitForText("Turn ended");
    // Qwen Code keeps the results in the conversation.
    await terminal.submitLine("Go on");
    await terminal.waitForText("Prompt not sent");
    await terminal.submitLine("/clear");
    await terminal.submitLine("Go on and tell mailbox7@fernwick.io");
    await terminal.waitForText("agent-sec: 1 warning");
    const received = JSON.stringify(model.requests);
    assert(received.includes("Go on and tell") && !received.includes(token));
  },
);
