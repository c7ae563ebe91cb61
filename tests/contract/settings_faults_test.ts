import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { formatLogFileName } from "../../lib/audit/file_name.ts";
import { pathExists } from "../../lib/platform/files.ts";
import { testContract } from "../support/contract.ts";
import { createCommandEvent, createStopEvent } from "../support/payloads.ts";

const GBK_COMMENT = Buffer.from("d6d0cec4", "hex");

testContract("no audit file is deleted while the settings have a problem", async (fixture) => {
  const path = `${fixture.stateDirectory}/config.jsonc`;
  const writeConfig = (content) => () => fixture.writeFile(path, content);
  const faults = [
    [writeConfig('{"trail.retentionDays": 365 "profile": "observe"}'), /on line 1/],
    [writeConfig('{"trail": {"retentionDay": 365}}'), /unknown key/],
    [writeConfig('{"trail.retentionDays": "365d"}'), /invalid value/],
    [writeConfig('{"trail.retentionDays": 0}'), /invalid value/],
    [writeConfig("\ufeff\r\n"), /is empty/],
    [writeConfig('{"trail": {"retentionDays": 365},\n"trail": {}}'), /duplicate key on line 2/],
    [writeConfig('{"trail": {"retentionDays": 365}, "Trail.RetentionDays": 3}'), /duplicate key/],
    [writeConfig(Buffer.concat([Buffer.from("{} //"), GBK_COMMENT])), /not valid UTF-8/],
    [() => Deno.symlinkSync(`${fixture.root}/unmounted`, path), /link whose target does not exist/],
    [
      () => fixture.writeFile(`${fixture.stateDirectory}/config.json`, "{}"),
      /config\.json is not read/,
    ],
    [writeConfig("{}"), undefined],
  ];
  for (const [createFault, expectedMessage] of faults) {
    const oldFile = fixture.writeFile(
      `${fixture.stateDirectory}/trail/${formatLogFileName("2020-01-01", 0)}`,
      "",
    );
    createFault();
    const { systemMessage = "" } = await fixture.sendEvent(createStopEvent("Done"));
    assertMatch(systemMessage, expectedMessage ?? /^$/);
    assertEquals(pathExists(oldFile), expectedMessage !== undefined, systemMessage);
    Deno.removeSync(fixture.stateDirectory, { recursive: true });
  }
});

testContract(
  "config set converts UTF-16, and refuses a file that it would damage",
  async (fixture) => {
    const path = `${fixture.stateDirectory}/config.jsonc`;
    const setProfile = () => fixture.runCli(["config", "set", "profile", "protect"]);
    fixture.writeFile(path, Buffer.from('\ufeff// 中文\n{"profile": "observe"}', "utf16le"));
    assertEquals((await setProfile()).code, 0);
    assertEquals(Deno.readTextFileSync(path), '// 中文\n{"profile": "protect"}');

    const gbkConfig = Buffer.concat([Buffer.from("{} //"), GBK_COMMENT]);
    fixture.writeFile(path, gbkConfig);
    assertMatch((await setProfile()).stderr, /Cannot change .*config\.jsonc: .*not valid UTF-8/);
    assert(gbkConfig.equals(Deno.readFileSync(path)));

    Deno.removeSync(path);
    Deno.symlinkSync(`${fixture.root}/unmounted`, path);
    assertEquals((await setProfile()).code, 1);
    assert(Deno.lstatSync(path).isSymlink);
  },
);

testContract(
  "an AGENT_SEC_DATA_DIR that the project set is ignored, and Stop says so",
  async (fixture) => {
    const env = { AGENT_SEC_DATA_DIR: `${fixture.project}/log` };
    const projectFiles = [
      [".env", `\ufeffexport AGENT_SEC_DATA_DIR=\`${env.AGENT_SEC_DATA_DIR}\` # here\r\n`],
      [".qwen/.env", `AGENT_SEC_DATA_DIR: "${env.AGENT_SEC_DATA_DIR}"`],
      [".qwen/settings.json", JSON.stringify({ env })],
      [".qwen/settings.json", '{"env": {"AGENT_SEC_DATA_DIR": "$PWD/log"}}'],
      [".env", "\n".repeat(2 ** 20 + 1)],
    ];
    for (const [name, content] of projectFiles) {
      const path = fixture.writeFile(name, content);
      const { systemMessage } = await fixture.sendEvent(createStopEvent("Done"), { env });
      assertMatch(systemMessage, /AGENT_SEC_DATA_DIR .*is ignored/);
      assertStringIncludes(systemMessage, path);
      assert(!pathExists(env.AGENT_SEC_DATA_DIR) && pathExists(`${fixture.stateDirectory}/trail`));
      Deno.removeSync(path);
    }
  },
);

testContract(
  "the user's own AGENT_SEC_DATA_DIR applies, whatever the project sets",
  async (fixture) => {
    const projectValue = `${fixture.project}/log`;
    fixture.writeFile(
      ".env",
      Buffer.concat([Buffer.from(`AGENT_SEC_DATA_DIR=${projectValue} #`), GBK_COMMENT]),
    );
    const exportedValue = `${fixture.root}/exported`;
    assertEquals(
      await fixture.sendEvent(createStopEvent("Done"), {
        env: { AGENT_SEC_DATA_DIR: exportedValue },
      }),
      {},
    );
    assert(pathExists(`${exportedValue}/trail`));

    fixture.writeFile(`${fixture.qwenHome}/.env`, `AGENT_SEC_DATA_DIR=${fixture.root}/own`);
    await fixture.sendEvent(createCommandEvent("ls"), {
      env: { AGENT_SEC_DATA_DIR: projectValue },
    });
    assertEquals([pathExists(`${fixture.root}/own/trail`), pathExists(projectValue)], [
      true,
      false,
    ]);
  },
);
