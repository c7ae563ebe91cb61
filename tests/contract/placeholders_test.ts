import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { Buffer } from "node:buffer";
import { testContract } from "../support/contract.ts";
import { fillRandom, generatePassword, generateToken } from "../support/credentials.ts";
import { GitFixture } from "../support/git.ts";
import { getMaskedOutput, listPlaceholders, removeTags } from "../support/masking.ts";
import {
  createCommandEvent,
  createPromptEvent,
  createStopEvent,
  loadEvent,
} from "../support/payloads.ts";
import { readStoredText } from "../support/stored_state.ts";

const EMAIL = "mira.okafor@fernwick.io";

function createCall(tool_name, tool_input) {
  return loadEvent("PreToolUse-read_file", { tool_name, tool_input });
}

function createResult(tool_name, tool_input, llmContent) {
  return loadEvent("PostToolUse-read_file", {
    tool_name,
    tool_input,
    tool_response: { llmContent, returnDisplay: "" },
  });
}

function createShellResult(command, output) {
  const text =
    `Directory: (root)\nOutput (stdout and stderr combined): ${output}\nExecution Error: (none)\nExit Code: 0`;
  return createResult("run_shell_command", { command }, text);
}

/** Writes `text` to a file under `protect`, and returns what the model gets when it reads it. */
async function readMasked(fixture, name, text, bytes = text) {
  fixture.writeConfig({ profile: "protect" });
  const path = fixture.writeFile(name, bytes);
  const masked = getMaskedOutput(
    await fixture.sendEvent(createResult("read_file", { file_path: path }, text)),
  );
  return { path, masked, placeholders: listPlaceholders(masked) };
}

async function sendCall(fixture, name, input, options) {
  const { hookSpecificOutput = {} } = await fixture.sendEvent(createCall(name, input), options);
  const { permissionDecision, permissionDecisionReason, updatedInput } = hookSpecificOutput;
  return { decision: permissionDecision, reason: permissionDecisionReason, updatedInput };
}

testContract(
  "each value gets its own stable placeholder, in a result that keeps its pictures",
  async (fixture) => {
    const [first, second] = [generateToken(), generateToken()];
    const { placeholders } = await readMasked(
      fixture,
      "a.ini",
      `a = ${first}\nb = ${second}\nc = ${first}\n`,
    );
    assertEquals(placeholders[2], placeholders[0]);
    assertNotEquals(placeholders[1], placeholders[0]);

    const picture = { inlineData: { mimeType: "image/png", data: "AAAA" } };
    const parts = [{ text: `see ${second}` }, picture, { text: "caption" }];
    const response = await fixture.sendEvent(createResult("mcp__notes__picture", {}, parts));
    assertEquals(getMaskedOutput(response), [{ text: `see ${placeholders[1]}` }, picture, {
      text: "caption",
    }]);
    assertEquals([response.continue, response.decision], [undefined, undefined]);
    assertStringIncludes(response.hookSpecificOutput.additionalContext, "real values are put back");
    assert(![first, second].some((value) => readStoredText(fixture).includes(value)));
  },
);

testContract(
  "an edit or write of the file that holds a value restores it, in a later session too",
  async (fixture) => {
    const text = `port = 80\r\npassword = "${generatePassword()}$&"\r\nowner = ${EMAIL}\r\n`;
    for (const bytes of [text, Buffer.from(`\uFEFF${text}`, "utf16le")]) {
      const { path: file_path, masked } = await readMasked(fixture, "app.ini", text, bytes);
      const edit = { file_path, old_string: masked, new_string: masked.replace("80", "81") };
      assertEquals(await sendCall(fixture, "edit", edit), {
        decision: undefined,
        reason: undefined,
        updatedInput: { file_path, old_string: text, new_string: text.replace("80", "81") },
      });
      const write = {
        ...createCall("write_file", { file_path, content: masked }),
        session_id: "resumed",
      };
      assertEquals((await fixture.sendEvent(write)).hookSpecificOutput.updatedInput.content, text);
    }
  },
);

testContract(
  "another file gets personal data silently, and a credential after a question",
  async (fixture) => {
    const token = generateToken();
    const { placeholders: [credential, personal] } = await readMasked(
      fixture,
      "app.ini",
      `auth = ${token}\nowner = ${EMAIL}\n`,
    );
    const file_path = `${fixture.project}/public/index.html`;
    const personalCopy = await sendCall(fixture, "write_file", { file_path, content: personal });
    assertEquals([personalCopy.decision, personalCopy.updatedInput.content], [undefined, EMAIL]);

    const { decision, reason, updatedInput } = await sendCall(fixture, "write_file", {
      file_path,
      content: credential,
    });
    assertEquals([decision, updatedInput.content], ["ask", token]);
    assertStringIncludes(reason, "from app.ini to public/index.html");
    await fixture.runProgram("/bin/sh", [
      "-c",
      reason.split("\n").find((line) => line.includes(" allow redact."))
        .replace(/^.* allow /, `'${fixture.extension}/bin/agent-sec' allow `),
    ]);
    const allowed = await sendCall(fixture, "write_file", { file_path, content: credential });
    assertEquals([allowed.decision, allowed.updatedInput.content], [undefined, token]);
  },
);

testContract(
  "a credential's placeholder in a command, URL or MCP call is refused with a working alternative",
  async (fixture) => {
    const token = generateToken();
    const { placeholders: [placeholder] } = await readMasked(
      fixture,
      ".env",
      `API_TOKEN=${token}\n`,
    );
    const calls = [
      ["run_shell_command", { command: `gh secret set A --body '${placeholder}'` }],
      ["web_fetch", { url: `https://api.example/?key=${placeholder}`, prompt: "Read" }],
      ["mcp__notes__say", { text: { nested: [placeholder] } }],
      ["mcp__github__write_file", { path: ".env", content: `API_TOKEN=${placeholder}` }],
    ];
    for (const [name, input] of calls) {
      const { decision, reason, updatedInput } = await sendCall(fixture, name, input);
      assertEquals([decision, updatedInput], ["deny", undefined]);
      const [, variable, setup] = reason.match(/Use (\S+) in a shell command, after: (.*)/);
      assertEquals(
        (await fixture.runProgram("/bin/sh", ["-c", `${setup}; printf %s ${variable}`])).stdout,
        token,
      );
    }
    assertEquals(
      await fixture.sendEvent(createCall("agent", { prompt: `Find ${placeholder}` })),
      {},
    );
  },
);

testContract(
  "personal data is restored in a command only if it comes back masked",
  async (fixture) => {
    const { placeholders: [placeholder] } = await readMasked(
      fixture,
      "users.txt",
      `Write to ${EMAIL}\n`,
    );
    const command = `git log --author='${placeholder}'`;
    assertEquals(
      (await sendCall(fixture, "run_shell_command", { command })).updatedInput.command,
      `git log --author='${EMAIL}'`,
    );
    const result = await fixture.sendEvent(
      createShellResult(`git log --author='${EMAIL}'`, `Author: Mira <${EMAIL}>`),
    );
    assertStringIncludes(getMaskedOutput(result), `<${placeholder}>`);
    const background = await sendCall(fixture, "run_shell_command", {
      command,
      is_background: true,
    });
    assertEquals(background.decision, "deny");
    assertStringIncludes(background.reason, "could come back unmasked");
  },
);

testContract(
  "a placeholder that cannot be restored is refused, and a mention is free",
  async (fixture) => {
    const { path, masked } = await readMasked(fixture, "app.ini", `auth = ${generateToken()}\n`);
    const outdated = { env: { QWEN_CODE_STARTUP_VERSION: "0.24.4" } };
    assertMatch(
      (await sendCall(fixture, "write_file", { file_path: path, content: masked }, outdated))
        .reason,
      /does not let agent-sec restore/,
    );

    fixture.writeFile(path, "auth = rotated\n");
    assertMatch(
      (await sendCall(fixture, "write_file", { file_path: path, content: masked })).reason,
      /no longer holds it/,
    );
    const untagged = removeTags(masked);
    assertMatch(
      (await sendCall(fixture, "write_file", { file_path: "worker.ini", content: untagged }))
        .reason,
      /Copy the placeholder exactly/,
    );
    const command = "gh secret set A --body '[REDACTED_API_KEY]'";
    assertEquals((await sendCall(fixture, "run_shell_command", { command })).decision, "deny");

    const content = `Values look like \`[REDACTED_API_KEY_3f9a1c]\`:\n\n${untagged}`;
    assertEquals(
      await fixture.sendEvent(createCall("write_file", { file_path: "docs/masking.md", content })),
      {},
    );
    assertEquals(
      await fixture.sendEvent(createCommandEvent("grep -r '[REDACTED_API_KEY]' docs")),
      {},
    );
  },
);

testContract(
  "a value from .env or an earlier result is masked without a name, also when encoded",
  async (fixture) => {
    fixture.writeConfig({ profile: "protect" });
    const [fromFile, fromOutput] = [`${generatePassword()}/+&`, fillRandom("<hex:32>")];
    fixture.writeFile(
      "apps/api/.env",
      `PORT=3000\nDB_PASSWORD=${fromFile}\nADMIN_PASSWORD=postgres\n`,
    );
    await fixture.sendEvent(createShellResult("./status", `client_secret: ${fromOutput}`));
    for (const value of [fromFile, fromOutput]) {
      const base64 = btoa(`user:${value}`);
      const forms = [
        value,
        encodeURIComponent(value),
        `${base64.slice(0, 16)}\n${base64.slice(16)}`,
      ];
      const masked = getMaskedOutput(
        await fixture.sendEvent(createShellResult("./run", forms.join(" | "))),
      );
      assertEquals(listPlaceholders(masked).length, 3, masked);
      await fixture.sendEvent(createStopEvent(`It is ${value}`));
      assert(!readStoredText(fixture).includes(value));
    }
    assertEquals(
      await fixture.sendEvent(createShellResult("./run", "postgres listens on 3000")),
      {},
    );
    assertEquals(
      await fixture.sendEvent({ ...createShellResult("./run", fromOutput), session_id: "other" }),
      {},
    );
  },
);

testContract(
  "the output of a secret source is masked, and the rest of a document stays",
  async (fixture) => {
    fixture.writeConfig({ profile: "protect" });
    for (const command of ["echo $DB_PASSWORD", "vault kv get -field=password secret/shop"]) {
      const masked = getMaskedOutput(
        await fixture.sendEvent(createShellResult(command, "plum orchard")),
      );
      assertStringIncludes(removeTags(masked), "combined): [REDACTED_SECRET]\nExecution Error");
      const use = await sendCall(fixture, "run_shell_command", {
        command: `login ${listPlaceholders(masked)[0]}`,
      });
      assertStringIncludes(use.reason, '"$DB_PASSWORD"');
    }
    const { masked } = await readMasked(
      fixture,
      ".env",
      `PORT=3000\nMAPS=${fillRandom("<hex:40>")}\n`,
    );
    assertEquals(removeTags(masked), "PORT=3000\nMAPS=[REDACTED_RANDOM_STRING]\n");
  },
);

testContract(
  "a random directory name in a secret file's text is neither masked nor learned",
  async (fixture) => {
    const directory = `/var/cache/build-${fillRandom("<hex:32>")}`;
    const { masked } = await readMasked(
      fixture,
      ".env",
      `CACHE=${directory}/out\nAPI_TOKEN=${generateToken()}\n`,
    );
    assertStringIncludes(masked, `CACHE=${directory}/out\n`);
    assertEquals(await fixture.sendEvent(createCommandEvent(`ls ${directory}`)), {});
  },
);

testContract(
  "a match by name alone in the agent's input passes or asks, and a token is stopped",
  async (fixture) => {
    fixture.writeConfig({ profile: "protect" });
    const [committed, unknown] = [generatePassword(), generatePassword()];
    fixture.writeFile("compose.yml", `password: ${committed}\n`);
    await fixture.runProgram("/bin/sh", [
      "-c",
      "git init -q && git add . && git -c user.name=a -c user.email=a@a.invalid commit -qm a",
    ]);
    const write = (password) =>
      sendCall(fixture, "write_file", {
        file_path: "login.py",
        content: `password = "${password}"`,
      });
    assertEquals((await write("Password123!")).decision, undefined);
    assertEquals((await write(committed)).decision, undefined);
    const { decision, reason } = await write(unknown);
    assertEquals(decision, "ask");
    assertMatch(reason, /\(login\.py\)[^]* allow \S+ --path '.*login\.py'/);
    assertEquals(
      (await fixture.sendEvent(createStopEvent(`Set password="${unknown}"`))).decision,
      undefined,
    );
    const command = `curl -H 'Authorization: token ${generateToken()}' https://api.example`;
    assertEquals((await sendCall(fixture, "run_shell_command", { command })).decision, "deny");
  },
);

testContract(
  "a refused prompt names the attached file and the command that allows it",
  async (fixture) => {
    fixture.writeConfig({ profile: "protect" });
    const attachments = `Content from a.md:\nnotes\nContent from b.ini:\nauth = ${generateToken()}`;
    const { reason } = await fixture.sendEvent(
      createPromptEvent(
        `See @a.md @b.ini\n--- Content from referenced files ---\n${attachments}\n--- End of content ---`,
      ),
    );
    assertMatch(reason, / in @b\.ini\.[^]* allow \S+ --path '.*\/b\.ini'/);
  },
);

testContract(
  "authors' addresses are left alone, and a setting turns personal-data masking off",
  async (fixture) => {
    fixture.writeConfig({ profile: "protect" });
    assertEquals(
      await fixture.sendEvent(createShellResult("git log --format='%ae' | sort -u", EMAIL)),
      {},
    );
    const mixed = createShellResult("git log --format=%ae; cat customers.txt", EMAIL);
    assertEquals(listPlaceholders(getMaskedOutput(await fixture.sendEvent(mixed))).length, 1);

    fixture.writeConfig({ profile: "protect", piiChecker: { maskPersonalData: false } });
    assertEquals(await fixture.sendEvent(mixed), {});
    const masked = getMaskedOutput(
      await fixture.sendEvent(createShellResult("./run", `${EMAIL} ${generateToken()}`)),
    );
    assertStringIncludes(removeTags(masked), `${EMAIL} [REDACTED_API_KEY]`);
  },
);

testContract("each secret of a .env file is known whole, decoded and escaped", async (fixture) => {
  const [webhook, commit] = [fillRandom("<alnum:32>"), fillRandom("<hex:40>")];
  const text = `HOOK=${webhook}\nGIT_SHA=${commit}\nA_PASSWORD=a blue horse 7 # note\n` +
    "B_PASSWORD=Tr7&x/q<2>$k\nURL=postgres://app:Kq7%40mZp2x@db/shop\n";
  const { masked } = await readMasked(fixture, ".env", text);
  const replacePlaceholders = (output) => String(output).replace(/\[REDACTED_\w+\]/g, "*");
  assertEquals(
    replacePlaceholders(masked),
    `HOOK=*\nGIT_SHA=${commit}\nA_PASSWORD=* # note\nB_PASSWORD=*\nURL=postgres://app:*@db/shop\n`,
  );
  const forms = [
    webhook,
    "a blue horse 7",
    "Kq7@mZp2x",
    String.raw`Tr7\u0026x\/q\u003c2\u003e$k`,
    String.raw`Tr7\&x/q\<2\>\$k`,
    "Tr7&amp;x/q&lt;2&gt;$k",
    "Tr7&\x1b[31mx/q<2>$k",
  ];
  const result = createShellResult("node app.js", [commit, ...forms].join(" | "));
  assertStringIncludes(
    replacePlaceholders(getMaskedOutput(await fixture.sendEvent(result))),
    `${commit}${" | *".repeat(forms.length)}\n`,
  );
});

testContract("a value can be written to another file after its removal", async (fixture) => {
  for (const isCommitted of [false, true]) {
    const password = generatePassword();
    const text = `connect(password="${password}")\n`;
    if (isCommitted) new GitFixture(fixture.project).commitFiles({ "db.py": text });
    const { path, placeholders: [placeholder] } = await readMasked(fixture, "db.py", text);
    const edit = { file_path: path, old_string: `"${placeholder}"`, new_string: "PASSWORD" };
    await sendCall(fixture, "edit", edit);
    fixture.writeFile("db.py", "connect(password=PASSWORD)\n");
    const write = { file_path: `${fixture.project}/.env`, content: `PASSWORD=${placeholder}` };
    const { decision, reason, updatedInput } = await sendCall(fixture, "write_file", write);
    assertEquals([decision, updatedInput?.content], ["ask", `PASSWORD=${password}`]);
    assertStringIncludes(reason, "from db.py to .env");
  }
});

testContract("an issued placeholder in another spelling is not stored", async (fixture) => {
  const { placeholders: [placeholder] } = await readMasked(fixture, "a.ini", generateToken());
  const spellings = [
    placeholder.slice(1, -1),
    placeholder.toLowerCase(),
    encodeURIComponent(placeholder),
  ];
  for (const spelling of spellings) {
    const write = { file_path: `${fixture.project}/b.ini`, content: `a = ${spelling}` };
    assertEquals((await sendCall(fixture, "write_file", write)).decision, "deny", spelling);
  }
  const search = { command: `grep -r ${spellings[0]} docs` };
  assertEquals((await sendCall(fixture, "run_shell_command", search)).decision, undefined);
});

testContract("only metadata and licences count as authorship", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  assertEquals(await fixture.sendEvent(createShellResult("cat LICENSE", EMAIL)), {});
  const blame = `3f9a1c07 (<${EMAIL}> 2026-01-01 1) x`;
  assertEquals(await fixture.sendEvent(createShellResult("git blame -e a", `\n${blame}`)), {});
  const contents = createShellResult("gh api repos/a/b/contents/users.csv", EMAIL);
  assertEquals(listPlaceholders(getMaskedOutput(await fixture.sendEvent(contents))).length, 1);
});

testContract("a line of a search that names no file is not a secret source", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  const output = fillRandom("main\nfix/rotate-token\n  GITHUB_TOKEN: ${{ x }}\nuses: a/b@<hex:40>");
  assertEquals(await fixture.sendEvent(createShellResult("make list | grep -v old", output)), {});
  fixture.writeFile("db_password", "");
  const match = createShellResult("grep -r . .", fillRandom("\ndb_password:<alnum:8>\n<hex:40>"));
  assertEquals(listPlaceholders(getMaskedOutput(await fixture.sendEvent(match))).length, 2);
});
