import type { Call } from "../analysis/call.ts";
import { createCallMatcher, hasArgument } from "../rules/pattern.ts";
import { findSecretName, hasSecretName } from "./names.ts";
import type { SecretSource } from "./types.ts";

const PASS_SUBCOMMAND =
  /^(?:ls|list|find|search|init|insert|add|edit|rm|remove|delete|mv|cp|git|sync|help|version)$/;

/** Commands that print one secret. */
const VALUE_COMMANDS = createCallMatcher(
  ["pass|gopass !-c|--clip", (call) => !PASS_SUBCOMMAND.test(call.getOperands()[0] ?? "ls")],
  "gh|glab|fly|heroku|turso|firebase auth token",
  "heroku auth:token",
  "gcloud ... print-access-token|print-identity-token|print-refresh-token",
  "gcloud ... secrets versions access",
  "aws ecr|ecr-public get-login-password",
  "aws rds generate-db-auth-token",
  "vault|bao print token",
  "op read",
  "bw get password|totp|notes",
  "bw unlock|login --raw",
  "rbw|keyring get",
  "doppler secrets get --plain",
  "security find-generic-password|find-internet-password -w",
  "secret-tool lookup",
  "kubectl create token",
  "kubectl whoami -t|--show-token",
  "kubeadm token create",
  "systemd-creds decrypt|cat",
  "wg genkey|genpsk",
  "gpg --export-secret-keys|--export-secret-key|--export-secret-subkeys",
  "openssl genrsa|genpkey|rand !-out",
  "pwgen",
);

/** Commands that print secrets among names and metadata. */
const DOCUMENT_COMMANDS = createCallMatcher(
  "vault|bao read|unwrap|login",
  "vault|bao kv get",
  "vault|bao token create|lookup",
  "vault|bao operator init",
  "op item|document get",
  "op inject|signin",
  "bw get|list|export|unlock",
  "lpass|keepassxc-cli show|export",
  "doppler|infisical secrets",
  "infisical|chamber export|read|env",
  "sops|gpg|gpg2|age -d|--decrypt",
  "sops|dotenvx decrypt|get",
  "ansible-vault view|decrypt",
  "rails credentials:show|credentials:fetch|secrets:show",
  "gh|glab auth status -t|--show-token",
  "git credential fill",
  "aws ... get-secret-value|batch-get-secret-value|export-credentials|get-session-token",
  "aws ... assume-role*|create-access-key|get-authorization-token|get-token|decrypt",
  "aws --with-decryption",
  "aws-vault export",
  "az ... get-access-token|list-keys|show-connection-string|create-for-rbac",
  "az ... secret|credential|keys|appsettings show|list|reset|download",
  "aliyun kms getsecretvalue",
  "security find-generic-password|find-internet-password -g",
  "security dump-keychain|export",
  "secret-tool search",
  "getent shadow|gshadow",
  ["kubectl get -o|--output|--template", hasArgument(/(?:^|,)secrets?(?:$|[/,])/)],
  [
    "kubectl get",
    (call) => hasArgument(/^secrets?(?:$|\/)/)(call) && call.getOptionValues("-o").length > 0,
  ],
  "kubectl config view --raw|--flatten",
  "kubectl view-secret",
  "helm get values|all|manifest",
  "heroku config",
  "railway variables",
  "netlify env:list",
  "terraform output -json|-raw",
  "terraform state pull",
  "pulumi --show-secrets",
  "nmcli --show-secrets",
  "rclone config show|dump",
  "wg showconf",
);

/** Commands that print the environment of a process, container or service. */
const ENVIRONMENT_COMMANDS = createCallMatcher(
  ["printenv", (call) => call.getOperands().length === 0],
  ["set", ({ args }) => args.length === 0],
  [
    "env|export|declare|typeset",
    ({ args, env }) => args.every((arg) => /^-[p0x]+$/.test(arg)) && Object.keys(env).length === 0,
  ],
  ["get-childitem|dir|ls", hasArgument(/^env:\/?$/i)],
  "docker compose config",
  "docker-compose config",
  [
    "docker ... inspect",
    (call) =>
      call.getOptionValues("-f", "--format").every((f) => /Env|json \.(?:Config)?\s*\}/.test(f)),
  ],
  "systemctl|tmux show-environment",
  "direnv export|dump",
  ["ps", hasArgument(/^[auxw]*e[auxw]*$/)],
);

/** Commands that print the variable or setting which an operand names. */
const LOOKUP_COMMANDS = createCallMatcher(
  "printenv",
  "declare|typeset -p",
  "launchctl getenv",
  "git config",
  "npm|pnpm|yarn|pip|pulumi|glab|gh|wp config get",
  "aws configure get",
  "heroku config:get",
  "netlify env:get",
  "dotenv get",
  "terraform output",
  "redis-cli|valkey-cli|etcdctl|consul ... get|hget",
  "defaults read",
);

const FIELD_OPTIONS = "--query --jq -field --field --fields --format --template -o --output --value"
  .split(" ");
const QUERY_PROGRAM = /^(?:[jyxt]q|gojq|jaq|tomlq|dasel|jp|xmllint|xmlstarlet|crudini|plutil)$/;
const SEARCH_PROGRAM = /^(?:[ef]?grep|rg|ag|awk|sed|select-string)$/;
const SQL_CLIENT = /^(?:psql|mysql|mariadb|sqlite3?|sqlcmd|duckdb|clickhouse(?:-client)?|mongosh)$/;
const TAKES_SELECTOR = /^(?:aws|az|gcloud|gh|glab|kubectl|docker|aliyun|doctl)$/;
const CONFIGURATION_PATH = /\.(?:json|ya?ml|toml|ini|cfg|cnf|conf|properties|xml)$|(?:rc|config)$/;
/** A CI workflow refers to secrets by name, and does not contain them. */
const WORKFLOW_PATH = /(?:^|\/)\.(?:github\/|gitlab-ci)/;
const SOURCE_CODE_PATH = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|c|cc|cpp|h|cs|swift|md|vue)$/;

/** Returns the secret source that the program of `call` prints by itself, if any. */
export function getProgramSource(call: Call): SecretSource | undefined {
  const { program } = call;
  if (call.isDryRun) return undefined;
  if (VALUE_COMMANDS.matches(call)) return { kind: "manager", name: program, format: "value" };
  const settingName = LOOKUP_COMMANDS.matches(call) && call.getOperands().find(hasSecretName);
  if (settingName) {
    const kind = /^(?:printenv|declare|typeset)$/.test(program) ? "variable" : "field";
    return { kind, name: settingName, format: call.hasFlag("-p") ? "document" : "value" };
  }
  const selectors = call.getOptionValues(...FIELD_OPTIONS).filter((value) =>
    !/^(?:json|yaml)$/.test(value)
  );
  if (DOCUMENT_COMMANDS.matches(call)) {
    const selectsValue = selectors.length > 0 || call.hasFlag("-raw");
    return { kind: "manager", name: program, format: selectsValue ? "value" : "document" };
  }
  if (ENVIRONMENT_COMMANDS.matches(call)) {
    return { kind: "environment", name: program, format: "document" };
  }
  return getFieldSource(call, selectors);
}

/** Returns the secret field that a query, filter or search pattern of `call` selects, if any. */
function getFieldSource(call: Call, selectors: string[]): SecretSource | undefined {
  const { program, args, stdin = "" } = call;
  const createSource = (text: string, format: SecretSource["format"]) => {
    const name = findSecretName(text);
    return name === undefined ? undefined : { kind: "field" as const, name, format };
  };
  if (SQL_CLIENT.test(program)) {
    const statements = `${args.join("\n")}\n${stdin}`.split(/\bselect\b|\.find(?:One)?\(/i).slice(
      1,
    );
    return createSource(
      statements.map((query) => query.split(/\bwhere\b|;/i)[0]).join(" "),
      "value",
    );
  }
  const paths = call.files.map((file) => file.rawPath);
  const pathSet = new Set(paths);
  const expressions = args.filter((arg) => !pathSet.has(arg) || /^\.\w+$/.test(arg));
  if (SEARCH_PROGRAM.test(program)) {
    if (paths.length > 0 && paths.every((path) => SOURCE_CODE_PATH.test(path))) return undefined;
    // Outside configuration files, a secret name is only a field if a separator follows it.
    const pattern = expressions.join(" ");
    const isConfiguration = paths.some((path) =>
      CONFIGURATION_PATH.test(path) && !WORKFLOW_PATH.test(path)
    );
    const fields = pattern.match(/(?<![\w-])[\w-]+["' ]?[=:]/g) ?? [];
    return createSource(isConfiguration ? pattern : fields.join(" "), "document");
  }
  const queries = QUERY_PROGRAM.test(program)
    ? expressions
    : TAKES_SELECTOR.test(program)
    ? selectors
    : [];
  // String literals are search terms, except as a subscript.
  const query = queries.join(" ").replace(/\["([\w-]+)"\]|"[^"]*"/g, ".$1");
  return createSource(query, /\{\s*\w|\bdel\(|[^=!<>]=[^=]/.test(query) ? "document" : "value");
}
