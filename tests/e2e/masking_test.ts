import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { pathExists } from "../../lib/platform/files.ts";
import { generatePassword } from "../support/credentials.ts";
import { listPlaceholders, removeTags } from "../support/masking.ts";
import { testInQwen } from "../support/qwen.ts";
import { readFile, runShell } from "../support/scripted_model.ts";

const EMAIL = "mira.okafor@fernwick.io";

testInQwen("masked values are restored after a resume, and never reach the model", async (host) => {
  host.writeConfig({ profile: "protect" });
  const [password, staleValue] = [generatePassword(), generatePassword()];
  const text = `PORT=80\nDB_PASSWORD='${password}'\nOWNER=${EMAIL}\n`;
  const file = host.writeFile(".env", text);
  const staleFile = host.writeFile("old.ini", `password = "${staleValue}"\n`);
  const first = await host.runPrompt("Read the settings", [
    readFile(file),
    readFile(staleFile),
    runShell("cat old.ini; exit 3"),
    runShell(`. ./.env && printf 'x%s' "$DB_PASSWORD" > copy && cat copy && base64 copy`),
  ]);
  assertStringIncludes(removeTags(first.toolResults[0]), "PORT=80\nDB_PASSWORD='[REDACTED_");
  const [credential, personal] = listPlaceholders(first.toolResults[0]);
  const [stale] = listPlaceholders(first.toolResults[1]);
  assertStringIncludes(first.toolResults[2], `password = "${stale}"`);
  Deno.removeSync(staleFile);

  const writeFile = (name, content) => ({
    tool: "write_file",
    args: { file_path: `${host.project}/${name}`, content },
  });
  const old_string = `PORT=80\nDB_PASSWORD='${credential}'`;
  const second = await host.runPrompt("Change them", [
    readFile(file),
    {
      tool: "edit",
      args: { file_path: file, old_string, new_string: old_string.replace("80", "81") },
    },
    writeFile("owner.txt", personal),
    writeFile("public.html", credential),
    runShell(`echo '${credential}' > sent.txt`),
    runShell(`echo '${personal}' | tee mailed.txt`),
    writeFile("new.ini", stale),
  ], { args: ["--yolo", "--continue"] });

  const [, , , copied, sent, mailed, unrestorable] = second.toolResults.slice(-7);
  assertEquals(Deno.readTextFileSync(file), text.replace("80", "81"));
  assertEquals(Deno.readTextFileSync(`${host.project}/owner.txt`), EMAIL);
  assertEquals(Deno.readTextFileSync(`${host.project}/mailed.txt`), `${EMAIL}\n`);
  assertStringIncludes(mailed, personal);
  // A headless run turns the question into a refusal.
  assertStringIncludes(copied, "from .env to public.html");
  assertStringIncludes(sent, 'Use "$DB_PASSWORD"');
  assertStringIncludes(unrestorable, "redact.unrestorable");
  assert(
    !["public.html", "sent.txt", "new.ini"].some((name) => pathExists(`${host.project}/${name}`)),
  );
  for (const value of [password, staleValue, EMAIL, btoa(`x${password}`)]) {
    assertEquals(second.toolResults.filter((result) => result.includes(value)), []);
    assert(!second.modelSaw(value));
    const files = Object.entries(host.readFiles()).filter(([, text]) => text.includes(value));
    // The edit replaces much of an uncommitted file, so a checkpoint holds that file's contents.
    assertEquals(
      files.map(([path]) => path).filter((path) => !path.includes("/checkpoints/objects/")),
      [],
    );
  }
});
