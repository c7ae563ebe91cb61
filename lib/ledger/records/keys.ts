import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { parseJsonObject } from "../../core/json.ts";
import { readTextFile, replacePrivateFile } from "../../platform/files.ts";
import { sha256 } from "../content/hash.ts";
import { LEDGER_FORMAT } from "./record.ts";
import type { LedgerStore } from "./store.ts";

export const PASSPHRASE_VARIABLE = "SKILL_LEDGER_PASSPHRASE";
const PBKDF2_ROUNDS = 600_000;

/** The signing key on disk. Every value is hexadecimal. */
interface KeyFile {
  format: typeof LEDGER_FORMAT;
  fingerprint: string;
  publicKey: string;
  /** PKCS #8, under AES-256-GCM when there is a salt. */
  privateKey: string;
  salt?: string;
  nonce?: string;
}

interface KeyInfo {
  fingerprint: string;
  publicKeyPath: string;
  privateKeyPath: string;
  encrypted: boolean;
}

export interface Signer {
  fingerprint: string;
  sign(bytes: BufferSource): Promise<string>;
}

export function getKeyInfo(store: LedgerStore): KeyInfo | undefined {
  const file = readKeyFile(store);
  return file && {
    fingerprint: `sha256:${file.fingerprint}`,
    publicKeyPath: store.getPublicKeyPath(file.fingerprint),
    privateKeyPath: store.signingKeyPath,
    encrypted: file.salt !== undefined,
  };
}

/** Creates a signing key. Earlier public keys are kept, so their signatures stay valid. */
export async function createKey(store: LedgerStore, passphrase?: string): Promise<void> {
  const pair = await crypto.subtle.generateKey("Ed25519", true, [
    "sign",
    "verify",
  ]) as CryptoKeyPair;
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  const plaintext = await crypto.subtle.exportKey("pkcs8", pair.privateKey);
  const [salt, nonce] = [16, 12].map((bytes) => crypto.getRandomValues(new Uint8Array(bytes)));
  const stored = passphrase === undefined ? plaintext : await crypto.subtle.encrypt(
    { name: "AES-GCM", iv: nonce },
    await deriveEncryptionKey(passphrase, salt),
    plaintext,
  );
  const file: KeyFile = {
    format: LEDGER_FORMAT,
    fingerprint: await sha256(publicKey),
    publicKey: bytesToHex(publicKey),
    privateKey: bytesToHex(new Uint8Array(stored)),
    ...passphrase !== undefined && { salt: bytesToHex(salt), nonce: bytesToHex(nonce) },
  };
  publishPublicKey(store, file);
  replacePrivateFile(store.signingKeyPath, `${JSON.stringify(file)}\n`);
}

export async function loadSigner(store: LedgerStore, passphrase?: string): Promise<Signer> {
  const file = readKeyFile(store)!;
  const key = await crypto.subtle.importKey(
    "pkcs8",
    await decryptPrivateKey(file, passphrase),
    "Ed25519",
    false,
    ["sign"],
  )
    .catch(() => Promise.reject(createDamagedKeyError(store)));
  publishPublicKey(store, file);
  return {
    fingerprint: file.fingerprint,
    sign: async (bytes) =>
      bytesToHex(new Uint8Array(await crypto.subtle.sign("Ed25519", key, bytes))),
  };
}

/** Writes `publicKey` to the directory of trusted keys, unless it is already there. */
function publishPublicKey(store: LedgerStore, { fingerprint, publicKey }: KeyFile): void {
  const path = store.getPublicKeyPath(fingerprint);
  if (store.readText(path)?.trim() !== publicKey) replacePrivateFile(path, `${publicKey}\n`);
}

function readKeyFile(store: LedgerStore): KeyFile | undefined {
  const text = readTextFile(store.signingKeyPath);
  if (text === undefined) return undefined;
  const { format, fingerprint, publicKey, privateKey } = parseJsonObject(text) ?? {};
  const isWellFormed = [fingerprint, publicKey, privateKey]
    .every((value) => typeof value === "string" && /^(?:[\da-f]{2})+$/.test(value));
  if (format !== LEDGER_FORMAT || !isWellFormed) throw createDamagedKeyError(store);
  return JSON.parse(text);
}

function createDamagedKeyError(store: LedgerStore): Error {
  return new Error(`the key in ${store.signingKeyPath} is damaged; init --force-keys replaces it`);
}

async function decryptPrivateKey(
  { privateKey, salt, nonce = "" }: KeyFile,
  passphrase?: string,
): Promise<BufferSource> {
  if (salt === undefined) return hexToBytes(privateKey);
  if (!passphrase) {
    throw new Error(`the signing key is encrypted, and ${PASSPHRASE_VARIABLE} is not set`);
  }
  try {
    const key = await deriveEncryptionKey(passphrase, hexToBytes(salt));
    const cipher = { name: "AES-GCM", iv: hexToBytes(nonce) };
    return await crypto.subtle.decrypt(cipher, key, hexToBytes(privateKey));
  } catch {
    throw new Error(`${PASSPHRASE_VARIABLE} does not unlock the signing key`);
  }
}

async function deriveEncryptionKey(passphrase: string, salt: BufferSource): Promise<CryptoKey> {
  const secret = new TextEncoder().encode(passphrase);
  return crypto.subtle.deriveKey(
    { name: "PBKDF2", hash: "SHA-256", salt, iterations: PBKDF2_ROUNDS },
    await crypto.subtle.importKey("raw", secret, "PBKDF2", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt", "decrypt"],
  );
}
