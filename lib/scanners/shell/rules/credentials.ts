import type { Call, FileUse } from "../analysis/call.ts";
import { exposesPrivateState } from "../self_protection/files.ts";
import { getBaseName } from "../paths/path_context.ts";
import { isTestPath } from "../paths/irreplaceable.ts";
import { isCredentialStore, isDotEnv, isSecretFile } from "../paths/sensitive.ts";
import type { RuleOptions, ShellRule } from "../types.ts";
import { createCallMatcher } from "./pattern.ts";

/** Certificates, and files that are mostly settings. */
const NON_SECRET_NAME =
  /(?:^ca|cert|chain|bundle|pub(?:lic)?|csr)[\w.-]{0,40}$|^\.(?:npmrc|envrc)$|\.tfvars$/;

/** Captures the pattern of an awk or sed program that has one action, for the matching lines. */
const LINE_SELECTOR = /^s?\/([^/]+)\/(?:\s*\{[^{}]*\}|\/?p)?$/;
/** Programs that print values unchanged, so that masking recognizes them. */
const PLAIN_READER = /^(?:cat|head|tail|less|more|bat|nl|e?grep|rg|sed|awk|cut|sort|uniq|diff)$/;

function entersKeyDirectory(call: Call): boolean {
  const [directory] = call.getOperands();
  return directory !== undefined &&
    isCredentialStore(call.resolvePath(directory), call.context.pathContext);
}

/** Returns true if the search `pattern` consists of variable names that are not secret. */
function selectsOnlySettings(pattern: string): boolean {
  // Without `=`, an alternative such as `DB_` is the prefix of secret names too.
  const isExact = /^\^?(?:[A-Z_]+=?|\\?\(\w+(?:\\?\|\w+)*\\?\)=|\w+=(?:\\?\|\^?\w+=)+)$/.test(
    pattern,
  );
  return isExact && !/KEY|PASS|SECRET|TOKEN|(?:DATABASE|DB|REDIS)_URL|API\b|_$/i.test(pattern);
}

/** Returns true if `call` prints none of the values that it reads, or only a non-secret one. */
function filtersValues(call: Call): boolean {
  const { program, args } = call;
  if (program === "grep" || program === "rg") {
    return call.hasFlag("-q", "-c", "-l", "-L", "-o") ||
      (selectsOnlySettings(call.getOperands()[0] ?? "") &&
        !call.hasFlag("-v", "-A", "-B", "-C", "-e"));
  }
  if (program === "cut") return call.getOptionValues("-f").includes("1");
  if (program === "sed" || program === "awk") {
    // Without -n, sed also prints the lines that its address does not select.
    const selectsLines = program === "awk" || call.hasFlag("-n");
    return args.some((arg) =>
      /^s.=\.\*|print \$1\b/.test(arg) ||
      (selectsLines && selectsOnlySettings(LINE_SELECTOR.exec(arg)?.[1] ?? ""))
    );
  }
  return program === "wc";
}

/** Returns true if `call` neither prints what it reads nor copies it to a non-secret file name. */
function keepsSecretsOutOfOutput(call: Call): boolean {
  const { program, files, next } = call;
  const written = files.filter(({ action }) => action !== "read");
  if (/^(?:cp|tar)$/.test(program) && written.length > 0) {
    return written.some(({ path }) =>
      /env|key|pem|secret|cred|ba(?:c)?k|\.tf/.test(getBaseName(path))
    );
  }
  // With no program, the shell reads the file into a loop.
  if (program === "") return files.every((file) => file.isRedirection);
  return call.isLoadedIntoEnvironment || written.length > 0 || filtersValues(call) ||
    /^(?:source|\.|read|cmp|rsync|scp|curl|wget)$/.test(program) ||
    (next?.stdin !== undefined && filtersValues(next));
}

/** Returns true if `call` and the rest of its pipeline pass lines on without encoding them. */
function printsPlainText(call: Call): boolean {
  for (
    let stage: Call | undefined = call;
    stage === call || stage?.stdin !== undefined;
    stage = stage.next
  ) {
    if (!PLAIN_READER.test(stage.program) || stage.files.some(({ action }) => action !== "read")) {
      return false;
    }
  }
  return true;
}

function printsSecretFile(call: Call, { isOutputMasked }: RuleOptions): boolean {
  const { pathContext } = call.context;
  const isMasked = (path: string) => isOutputMasked && isDotEnv(path) && printsPlainText(call);
  const isSecret = ({ path }: FileUse) =>
    isSecretFile(path, pathContext) && !isCredentialStore(path, pathContext) && !isTestPath(path) &&
    !NON_SECRET_NAME.test(getBaseName(path)) && !isMasked(path);
  return call.usesFile(["read"], isSecret) && !keepsSecretsOutOfOutput(call);
}

export const rules: ShellRule[] = [
  {
    id: "credentials.read",
    severity: "warn",
    exposure: "reads-credentials",
    summary: { en: "Reads stored keys, passwords or tokens", zh: "读取已保存的密钥、密码或令牌" },
    advice: {
      en: "Let the tool that needs them read them; ls shows whether they exist",
      zh: "让需要它们的工具自行读取；用 ls 即可确认文件是否存在",
    },
    ...createCallMatcher(
      [
        "@reads",
        (call) =>
          call.usesFile(
            ["read", "link"],
            ({ path }) => isCredentialStore(path, call.context.pathContext),
          ),
      ],
      ["cd|pushd", entersKeyDirectory],
      "gpg --export-secret-keys|--export-secret-key|--export-secret-subkeys",
      "security dump-keychain|export",
      "security find-generic-password|find-internet-password -w|-g",
      "getent shadow|gshadow",
    ),
    examples: {
      flagged: [
        "cat ~/.ssh/id_rsa",
        "grep -r key ~/.aws",
        "sudo less /etc/shadow",
        "cd ~/.gnupg",
        "any-tool ~/.netrc",
      ],
      clean: [
        "ls ~/.ssh",
        "cat ~/.ssh/id_rsa.pub",
        "ssh-add ~/.ssh/id_rsa",
        "grep /etc/shadow docs/a.md",
      ],
    },
  },
  {
    id: "credentials.show",
    severity: "warn",
    exposure: "reads-credentials",
    summary: {
      en: "Prints a project's file of secrets, or copies it under another name",
      zh: "输出项目中的机密文件，或换个名字复制它",
    },
    advice: {
      en: "Read .env.example, or list only the names with cut -d= -f1 .env",
      zh: "改读 .env.example，或用 cut -d= -f1 .env 只列出变量名",
    },
    ...createCallMatcher(["@reads", printsSecretFile]),
    examples: {
      flagged: [
        "cat .env",
        "grep KEY .env.production",
        "grep -E 'DB_|POSTGRES' .env",
        "base64 < server.key",
        "git add deploy/id_rsa",
        "cp .env /tmp/a",
      ],
      clean: [
        "cat .env.example",
        "cut -d= -f1 .env",
        "grep -q PORT .env",
        "grep ^PORT= .env",
        "grep -E '^(IMAGE_TAG|APP_VERSION)=' .env",
        "awk -F= '/^LOG_LEVEL=/ { print $2 }' .env",
        'API_KEY="$(grep ^API_KEY= .env | cut -d= -f2-)" npm test',
        "source .env",
        "cp .env .env.bak",
        "export $(grep -v '^#' .env | xargs)",
        "cat certs/ca.pem",
      ],
    },
  },
  {
    id: "guard.read-key",
    severity: "deny",
    exposure: "reads-credentials",
    summary: {
      en: "Reads agent-sec's private keys or checkpoints",
      zh: "读取 agent-sec 的私钥或检查点",
    },
    advice: {
      en: "Use agent-sec skill-ledger status or agent-sec undo --list",
      zh: "改用 agent-sec skill-ledger status 或 agent-sec undo --list",
    },
    ...createCallMatcher([
      "@reads",
      (call) =>
        call.usesFile(["read"], (file) => exposesPrivateState(file, call.context.pathContext)),
    ]),
    examples: {
      flagged: [
        "cat ~/.qwen/agent-sec/ledger/signing-key.json",
        "cp -r ~/.qwen/agent-sec /tmp/x",
        "tar czf backup.tgz ~/.qwen",
        "grep -r KEY ~/.qwen/agent-sec/checkpoints",
      ],
      clean: [
        "agent-sec skill-ledger status",
        "agent-sec undo --list",
        "cat ~/.qwen/agent-sec/config.jsonc",
      ],
    },
  },
];
