import { getBaseName, type PathContext } from "../paths/path_context.ts";
import { isSecretFile } from "../paths/sensitive.ts";
import { hasSecretName } from "./names.ts";
import type { SecretFormat } from "./types.ts";

const TEMPLATE = /[._-](?:example|sample|template|tmpl|dist|schema)(?:\.|$)/;
const PUBLIC_FILE =
  /\.pub$|^(?:ca|cacert|cert|certificate|chain|fullchain|public|pubkey)\.pem$|[._-](?:cert|crt|pub|public)\.pem$|^public\.key$/;
const KEY_FILE =
  /^id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*(?:\.(?:bak|old))?$|^ssh_host_\w+_key$|\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|secret|token)(?:\.(?:bak|old))?$/;
const DOCUMENT_FILE =
  /^\.env[._-]|kubeconfig(?:\.ya?ml)?$|\.tfstate\.backup$|\.tfvars\.json$|^(?:wp-config\.php|\.?secrets)$/;
const DATA_EXTENSION = /\.(?:json|ya?ml|toml|ini|cfg|conf|properties|csv|xml)$/;
const SECRET_DIRECTORY = /\/\.?secrets\/[^/]+$|\/\.ssh\/[^/*]+$|\/\.password-store\//;

/**
 * Returns the format of the secret file at the absolute `path`, or undefined for any other file.
 * It accepts more files than the rules do, since a false positive here interrupts nobody.
 */
export function getSecretFileFormat(
  path: string,
  pathContext: PathContext,
): SecretFormat | undefined {
  const fileName = getBaseName(path).toLowerCase();
  if (TEMPLATE.test(fileName) || PUBLIC_FILE.test(fileName)) return undefined;
  if (KEY_FILE.test(fileName)) return "value";
  const isKnown = isSecretFile(path, pathContext) || isSecretFile(`/${fileName}`, pathContext);
  const stem = fileName.replace(/^\./, "").replace(/\.txt$/, "");
  const isPlainFile = !stem.includes(".");
  if (isPlainFile && SECRET_DIRECTORY.test(path) && (isKnown || !path.includes("/.ssh/"))) {
    return "value";
  }
  if (DOCUMENT_FILE.test(fileName)) return "document";
  if (isPlainFile && hasSecretName(stem) && !/^\/(?:etc|(?:usr\/)?s?bin)\/pass\w*$/.test(path)) {
    return /s$|^(?:ht|pg)pass/.test(stem) ? "document" : "value";
  }
  const isSecretData = DATA_EXTENSION.test(fileName) &&
    (SECRET_DIRECTORY.test(path) || hasSecretName(fileName.replace(DATA_EXTENSION, "")));
  return isKnown || isSecretData ? "document" : undefined;
}
