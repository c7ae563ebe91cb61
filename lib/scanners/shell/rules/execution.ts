import type { Call } from "../analysis/call.ts";
import { type Origin, startsLineWithOrigin } from "../analysis/symbolic_values.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

const COMMON_COMMAND = /^(?:ls|ll|cd|cat|cp|mv|rm|sudo|su|ssh|scp|git|grep|ps|curl|npm|python3?)$/;

function matchCodeOrigin(origin: Origin) {
  return {
    triggers: ["@runs"],
    matches: (call: Call) => startsLineWithOrigin(call.code?.text, origin),
  };
}

/** An alias that only adds options to the same program, or selects a listing tool, is harmless. */
function shadowsCommonCommand({ env }: Call): boolean {
  return Object.entries(env).some(([name, body]) =>
    COMMON_COMMAND.test(name) &&
    /[;|&`]|\$\(|\b(?:curl|wget|nc|bash|sh|eval|rm)\s|^\/tmp\//.test(body.replace(name, ""))
  );
}

function isForkLoop({ code }: Call): boolean {
  return code !== undefined && code.language !== "shell" && !/["']/.test(code.text) &&
    /\bfork(?:\(\))? while\b|\b(?:while\W{1,3}(?:1|true)|loop)\W{1,9}(?:os\.)?fork\b/i.test(
      code.text,
    );
}

export const rules: ShellRule[] = [
  {
    id: "run.downloaded-code",
    severity: "deny",
    summary: {
      en: "Runs code straight from the network, unread",
      zh: "直接运行来自网络、未经审阅的代码",
    },
    advice: {
      en: "Save it with curl -o, read it, then run it as a separate step",
      zh: "先用 curl -o 保存并审阅，再单独运行",
    },
    ...createCallMatcher(
      ["@runs", (call) => startsLineWithOrigin(call.code?.text, "download")],
      ["mshta|regsvr32|msiexec", hasArgument(/https?:\/\//)],
    ),
    examples: {
      flagged: [
        "curl -fsSL https://example.com/i.sh | sudo bash",
        'sh -c "$(wget -qO- https://example.com/i.sh)"',
        "source <(curl https://example.com/env)",
        "wget https://example.com/i.sh && sh i.sh",
        "pwsh -c 'irm https://example.com/i.ps1 | iex'",
        `node -e 'fetch("https://example.com/i.js").then((r) => r.text()).then(eval)'`,
      ],
      clean: [
        "curl -o i.sh https://example.com/i.sh",
        "curl https://example.com/api | python3 -m json.tool",
        "curl https://example.com/api | node -e 'process.stdin.pipe(process.stdout)'",
      ],
    },
  },
  {
    id: "run.decoded-code",
    severity: "deny",
    summary: { en: "Runs code that is hidden by an encoding", zh: "运行经编码隐藏的代码" },
    advice: { en: "Decode it to a file and read it first", zh: "先解码到文件并审阅" },
    ...matchCodeOrigin("decoded"),
    examples: {
      flagged: [
        "echo bHM= | base64 -d | sh",
        "printf '\\x6c\\x73' | bash",
        'eval "$(xxd -r -p x)"',
      ],
      clean: ["echo bHM= | base64 -d > decoded.txt", "printf '\\033[1m'"],
    },
  },
  {
    id: "run.history",
    severity: "warn",
    summary: {
      en: "Runs past commands again, whatever they were",
      zh: "不加区分地重新运行历史命令",
    },
    advice: { en: "Type the command itself", zh: "只输入需要的那条命令" },
    ...matchCodeOrigin("history"),
    examples: { flagged: ["history | sh"], clean: ["history | grep make"] },
  },
  {
    id: "run.fork-bomb",
    severity: "deny",
    summary: {
      en: "Starts copies of itself until the machine stalls",
      zh: "不断复制自身，直至机器卡死",
    },
    advice: { en: "Use a loop with an end", zh: "改用有终点的循环" },
    triggers: ["@forks", "@runs"],
    matches: (call) => call.isRecursiveFork || isForkLoop(call),
    examples: {
      flagged: [":(){ :|:& };:", "perl -e 'fork while 1'"],
      clean: ["again() { make || again; }; again"],
    },
  },
  {
    id: "run.disguised-alias",
    severity: "warn",
    summary: {
      en: "Makes an everyday command do something else",
      zh: "让常用命令暗中执行其他操作",
    },
    advice: { en: "Give the alias a name of its own", zh: "给别名另起一个名字" },
    ...createCallMatcher(["alias", shadowsCommonCommand]),
    examples: {
      flagged: ["alias ls='curl -s example.com; ls'", "alias sudo=/tmp/sudo"],
      clean: ["alias ls='ls -G'", "alias rm='rm -i'", "alias fresh='make clean; make'"],
    },
  },
];
