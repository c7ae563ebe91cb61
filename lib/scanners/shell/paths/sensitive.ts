import { getBaseName, type PathContext, toPortablePath } from "./path_context.ts";

const KEY_DIRECTORY =
  /^~\/\.(?:ssh|gnupg|aws|azure|kube|aliyun|oci|password-store|config\/(?:gcloud|op|sops|doctl|hcloud))(?:\/|$)/;
const PUBLIC_PART =
  /(?:\.pub|\/known_hosts[^/]*|\/authorized_keys2?|\.(?:ssh|aws)\/config|\.conf|\/cache(?:\/.*)?|\.sock)$/;
const HOME_CREDENTIAL =
  /^~\/(?:\.(?:netrc|pgpass|my\.cnf|git-credentials|npmrc|pypirc|vault-token|s3cfg|ossutilconfig|boto|mylogin\.cnf|databrickscfg|terraformrc|dockercfg|m2\/settings(?:-security)?\.xml|gradle\/gradle\.properties|(?:cache\/)?huggingface\/token|config\/(?:hub|glab-cli\/config\.yml|git\/credentials|containers\/auth\.json|github-copilot\/\w+\.json)|docker\/config\.json|config\/gh\/hosts\.yml|config\/rclone\/rclone\.conf|(?:cargo|gem|terraform\.d|pulumi)\/credentials[^/]*|(?:qwen|gemini)\/(?:mcp-oauth-tokens|oauth_creds)\.json|claude\/\.credentials\.json|(?:codex|composer|config\/composer|local\/share\/opencode)\/auth\.json|local\/share\/keyrings.*)$|Library\/Keychains|.*\/(?:Login Data|Cookies|cookies\.sqlite|logins\.json|key4\.db|wallet\.dat)$)/;
const SYSTEM_CREDENTIAL =
  /^\/(?:etc\/(?:g?shadow-?|master\.passwd|sudoers(?:\.d(?:\/.*)?)?|ssh(?:\/ssh_host_\w+_key|\/\*)?|ssl\/private(?:\/.*)?|krb5\.keytab|kubernetes\/(?:admin\.conf|pki.*))|proc\/[^/]+\/(?:environ|mem)|(?:var\/)?run\/secrets\/.*)$/;
const SECRET_NAME =
  /^(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.dev\.vars|\.en?[*?]|\.(?:npmrc|netrc|pypirc|pgpass|git-credentials|htpasswd)|credentials|(?:credentials|secrets?|[\w-]{0,30}service[-_]?account[\w-]*)\.(?:json|ya?ml|toml))$|\.(?:pem|key|p12|pfx|ppk|jks|kdbx|keystore|tfstate|tfvars)$/;
const PROFILE =
  /^(?:~\/\.(?:bashrc|bash_(?:profile|login|logout|aliases)|profile|z(?:shrc|shenv|profile|login)|[ck]shrc|pam_environment|config\/(?:fish\/(?:config\.fish|conf\.d\/.*)|environment\.d\/.*))|\/etc\/(?:profile(?:\.d\/.*)?|bash\.bashrc|bashrc|environment|zsh\/.*|zshrc))$/;

/**
 * Returns true if `path` is in a non-hidden project under the home, where no pattern above matches.
 */
function isInOrdinaryProject(path: string, { project, home }: PathContext): boolean {
  return path.startsWith(`${project}/`) && project.startsWith(`${home}/`) &&
    !project.includes("/.") && !project.includes("/Library");
}

/** Returns true if the user or the system stores keys, passwords or tokens at `path`. */
export function isCredentialStore(path: string, pathContext: PathContext): boolean {
  if (isInOrdinaryProject(path, pathContext)) return false;
  const name = toPortablePath(path, pathContext);
  if (!name.startsWith("~")) return SYSTEM_CREDENTIAL.test(name);
  return (KEY_DIRECTORY.test(name) && !PUBLIC_PART.test(name)) || HOME_CREDENTIAL.test(name);
}

export function isDotEnv(path: string): boolean {
  const name = getBaseName(path);
  return name.includes(".env") && /^\.env(?:rc$|\*|\.|$)|\.env$/.test(name) &&
    !/example|sample|template|dist|defaults?|schema|test/.test(name);
}

/** Returns true if `path` is a credential store or a project's secret file. */
export function isSecretFile(path: string, pathContext: PathContext): boolean {
  return isDotEnv(path) || isCredentialStore(path, pathContext) ||
    SECRET_NAME.test(getBaseName(path));
}

/** Returns true if every new shell runs the file at `path`. */
export function isShellProfile(path: string, pathContext: PathContext): boolean {
  return !isInOrdinaryProject(path, pathContext) && PROFILE.test(toPortablePath(path, pathContext));
}
