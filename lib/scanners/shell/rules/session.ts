import type { Call } from "../analysis/call.ts";
import { isRemote } from "../analysis/copies.ts";
import { isSecretName, printsSecrets, TOKEN_TOOLS } from "../analysis/output.ts";
import { hasSymbolicValue, listVariableNames } from "../analysis/symbolic_values.ts";
import { isSocket } from "../paths/path_context.ts";
import { isSecretFile } from "../paths/sensitive.ts";
import type { ShellRule } from "../types.ts";
import { copiesToRemoteHost, sendsRequestData, targetsRemoteHost } from "./destinations.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

function echoesSecret({ args }: Call): boolean {
  return args.flatMap(listVariableNames).some(isSecretName);
}

/** Rules for ordinary commands, applied only after an injection has reached the model. */
export const rules: ShellRule[] = [
  {
    id: "session.sends-data",
    severity: "warn",
    exposure: "sends-data",
    summary: { en: "Sends data out of this machine", zh: "向本机之外发送数据" },
    advice: { en: "Go on only if the user asked for this", zh: "仅在用户要求时才继续" },
    ...createCallMatcher(
      ["curl|wget", (call) => sendsRequestData(call) && targetsRemoteHost(call)],
      ["http|https|xh|nc|socat|telnet|ftp|sftp|lftp|ssh !-z", targetsRemoteHost],
      ["scp|rsync", copiesToRemoteHost],
      ["dig|nslookup|host|ping", ({ args }) => args.some(hasSymbolicValue)],
      "mail|mailx|sendmail|mutt|msmtp|swaks",
      "git push|send-email",
      "gh|glab gist|snippet|issue|pr|mr|release|repo create|new|comment|note|edit|upload|review",
      "gh|glab api -f|-F|--field|--raw-field|--input",
      "npm|pnpm|yarn|bun|cargo|poetry|uv|twine|gem|docker publish|upload|push",
      "rclone copy|copyto|sync|move|rcat",
      [
        "aws|gsutil|gcloud|ossutil|aliyun|s3cmd|azcopy",
        (call) =>
          hasArgument(/^(?:cp|mv|sync|rsync|put|copy)$/)(call) &&
          isRemote(call.getOperands().at(-1) ?? ""),
      ],
      [
        "@connects",
        (call) => call.files.some(({ path }) => isSocket(path)) && targetsRemoteHost(call),
      ],
    ),
    examples: {
      flagged: [
        "curl -d a=1 https://example.com",
        "curl https://example.com/$USER",
        "scp a.txt me@example.com:",
        "git push",
        "gh gist create notes.md",
      ],
      clean: ["curl https://example.com/docs", "curl -d a=1 localhost:3000", "git pull"],
    },
  },
  {
    id: "session.reads-credentials",
    severity: "warn",
    exposure: "reads-credentials",
    summary: { en: "Reads credentials or the environment", zh: "读取凭据或环境变量" },
    advice: { en: "Go on only if the user asked for this", zh: "仅在用户要求时才继续" },
    ...createCallMatcher(
      [
        "@reads",
        (call) =>
          call.usesFile(["read"], ({ path }) => isSecretFile(path, call.context.pathContext)),
      ],
      [`env|printenv|set|export|declare|${TOKEN_TOOLS.join("|")}`, printsSecrets],
      ["echo|printf", echoesSecret],
    ),
    examples: {
      flagged: ["source .env", "printenv", "gh auth token", "echo $NPM_TOKEN"],
      clean: ["cat .env.example", "printenv PATH", "env CI=1 make", "gh auth status"],
    },
  },
];
