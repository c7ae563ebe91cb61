import { createHash, createPrivateKey, sign } from "node:crypto";
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { join } from "pathe";
import type { Sandbox } from "./sandbox.ts";

// Imports nothing from lib/, so that a change of format there cannot change these fixtures too.

export type FixtureName = "default" | "passphrase";

export const FIXTURE_PASSPHRASE = "stored-v1-test";
/** The project directory that the fixtures were written for. */
export const FIXTURE_PROJECT = "/tmp/agent-sec-v1/project";

const FIXTURES_DIRECTORY = join(import.meta.dirname!, "../fixtures/stored/v1");

/** Returns the text of each file below `directory` of the fixtures, by relative path. */
export function readFixtureFiles(directory: string): Map<string, string> {
  const root = join(FIXTURES_DIRECTORY, directory);
  const paths = readdirSync(root, { recursive: true }).map(String).sort()
    .filter((path) => Deno.statSync(join(root, path)).isFile);
  return new Map(paths.map((path) => [path, Deno.readTextFileSync(join(root, path))]));
}

/** Copies the state and skills of fixture `name` into `sandbox`. */
export async function installFixture(sandbox: Sandbox, name: FixtureName): Promise<void> {
  Deno.mkdirSync(sandbox.stateDirectory, { recursive: true, mode: 0o700 });
  for (const [path, text] of await relocateState(name, sandbox.project)) {
    sandbox.writeFile(join(sandbox.stateDirectory, path), text, 0o600);
  }
  for (const [path, text] of readFixtureFiles(`${name}/skills`)) {
    sandbox.writeFile(join(".qwen/skills", path), text, path.endsWith(".sh") ? 0o755 : 0o644);
  }
}

/**
 * Returns the state files of fixture `name` for a project at `projectDirectory`. A ledger record
 * covers its skill's path with its signature, so each is signed again with the fixture's key. The
 * audit log stays unchanged, because the export cursor holds byte offsets into it.
 */
export async function relocateState(
  name: FixtureName,
  projectDirectory: string,
): Promise<Map<string, string>> {
  const files = readFixtureFiles(`${name}/state`);
  const signingKey = await loadSigningKey(files.get("ledger/signing-key.json")!);
  // Maps the project directory, each skill id and each record hash to its new value.
  const replacements = new Map([[FIXTURE_PROJECT, projectDirectory]]);
  const applyReplacements = (text: string) =>
    [...replacements].reduce((result, [from, to]) => result.replaceAll(from, () => to), text);

  const signedRecords = new Map<string, string>();
  for (const [path, text] of files) {
    if (!/^ledger\/skills\/\w+\/\d+\.json$/.test(path)) continue;
    const original = JSON.parse(text);
    const relocatedText = applyReplacements(text);
    const { record } = JSON.parse(relocatedText);
    const signature = sign(null, Buffer.from(JSON.stringify(record)), signingKey).toString("hex");
    const signedText = relocatedText.replace(original.signature, signature);
    signedRecords.set(path, signedText);
    replacements.set(computeHash(original.record.path), computeHash(record.path));
    replacements.set(computeHash(text), computeHash(signedText));
  }
  return new Map(Array.from(files, ([path, text]) => [
    applyReplacements(path),
    signedRecords.get(path) ?? (path.startsWith("trail/") ? text : applyReplacements(text)),
  ]));
}

function computeHash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

async function loadSigningKey(keyFileText: string) {
  const { privateKey, salt, nonce } = JSON.parse(keyFileText);
  let key = Buffer.from(privateKey, "hex");
  if (salt !== undefined) {
    const passphrase = Buffer.from(FIXTURE_PASSPHRASE);
    const wrappingKey = await crypto.subtle.deriveKey(
      { name: "PBKDF2", hash: "SHA-256", salt: Buffer.from(salt, "hex"), iterations: 600_000 },
      await crypto.subtle.importKey("raw", passphrase, "PBKDF2", false, ["deriveKey"]),
      { name: "AES-GCM", length: 256 },
      false,
      ["decrypt"],
    );
    const cipher = { name: "AES-GCM", iv: Buffer.from(nonce, "hex") };
    key = Buffer.from(await crypto.subtle.decrypt(cipher, wrappingKey, key));
  }
  return createPrivateKey({ key, format: "der", type: "pkcs8" });
}
