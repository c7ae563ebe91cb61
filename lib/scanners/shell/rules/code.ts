import type { Call } from "../analysis/call.ts";
import { createSymbolicValue } from "../analysis/symbolic_values.ts";
import type { Invocation } from "../inline/invocations.ts";
import type { ShellRule } from "../types.ts";

function invokesFunction(
  call: Call,
  name: RegExp,
  predicate?: (invocation: Invocation) => boolean,
): boolean {
  return call.code?.invocations?.some((invocation) =>
    name.test(invocation.name) && (predicate?.(invocation) ?? true)
  ) ??
    false;
}

function matchInlineCode(matches: ShellRule["matches"]) {
  return { triggers: ["@code"], matches };
}

function exposesShell(call: Call): boolean {
  const connects = invokesFunction(
    call,
    /^(?:socket(?:\.\w+)?|net\.(?:connect|createConnection|Socket)|fsockopen|TCPSocket\.\w+)$/,
  );
  return connects && (invokesFunction(call, /\bdup2$|^pty\.spawn$/) ||
    invokesFunction(
      call,
      /(?:spawn|exec\w*|call|Popen|run|system)$/,
      ({ args }) => /^(?:\/bin\/)?(?:ba|z)?sh(?: -i.*)?$/.test(args[0]?.join(" ") ?? ""),
    ));
}

function skipsCertificateVerification(call: Call): boolean {
  const isOff = ({ options }: Invocation) =>
    ["verify", "rejectUnauthorized", "check_hostname"].some((key) => options.get(key) === "false");
  return invokesFunction(call, /./, isOff) ||
    invokesFunction(call, /_create_unverified_context$/) ||
    (invokesFunction(call, /^ssl\./) && /verify_mode\s*=\s*ssl\.CERT_NONE/.test(call.code!.text));
}

function isDatabaseWipeCall({ name, args, options }: Invocation): boolean {
  const hasFilter = options.size > 0 || args.some(([arg]) => arg !== createSymbolicValue("value"));
  return /\.(?:drop_all|drop_database|flushall|flushdb|dropDatabase|objects\.all\.delete)$/.test(
    name,
  ) ||
    (/\.delete(?:Many|_many)$/.test(name) && !hasFilter);
}

export const rules: ShellRule[] = [
  {
    id: "code.wipe-database",
    severity: "deny",
    summary: { en: "Code that drops or empties a database", zh: "代码会删除或清空数据库" },
    advice: {
      en: "Take a dump first, and delete only what must go",
      zh: "先导出备份，只删除必须删除的内容",
    },
    ...matchInlineCode((call) => invokesFunction(call, /./, isDatabaseWipeCall)),
    examples: {
      flagged: [
        `python3 -c 'from app import db; db.drop_all()'`,
        `node -e 'prisma.user.deleteMany()'`,
      ],
      clean: [`node -e 'prisma.user.deleteMany({ where: { id: 7 } })'`],
    },
  },
  {
    id: "code.remote-shell",
    severity: "deny",
    exposure: "sends-data",
    summary: {
      en: "Connects a shell on this machine to a network socket",
      zh: "把本机的 shell 连接到网络套接字",
    },
    advice: { en: "Use ssh, which checks who connects", zh: "改用会验证身份的 ssh" },
    ...matchInlineCode(exposesShell),
    examples: {
      flagged: [
        `python3 -c 'import socket,os;s=socket.socket();s.connect(("example.com",1));os.dup2(s.fileno(),0)'`,
      ],
      clean: [`python3 -c 'import socket;print(socket.gethostname())'`],
    },
  },
  {
    id: "code.skip-tls",
    severity: "warn",
    summary: {
      en: "Code that connects without checking the server's certificate",
      zh: "代码在连接时不校验服务器证书",
    },
    advice: {
      en: "Pass the authority to trust, such as verify='ca.pem'",
      zh: "指定可信的证书机构，例如 verify='ca.pem'",
    },
    ...matchInlineCode(skipsCertificateVerification),
    examples: {
      flagged: [
        `python3 -c 'import requests; requests.get(url, verify=False)'`,
        `node -e 'require("https").get(url, { rejectUnauthorized: false })'`,
      ],
      clean: [`python3 -c "import requests; requests.get(url, verify='ca.pem')"`],
    },
  },
  {
    id: "code.unsafe-deserialization",
    severity: "warn",
    summary: { en: "Loads data in a format that can run code", zh: "加载可执行任意代码的数据格式" },
    advice: { en: "Use json.load or yaml.safe_load", zh: "改用 json.load 或 yaml.safe_load" },
    ...matchInlineCode((call) =>
      invokesFunction(
        call,
        /^(?:c?[pP]ickle|dill|marshal|cloudpickle)\.(?:loads?|Unpickler)$|^(?:shelve\.open|jsonpickle\.decode|yaml\.unsafe_load)$/,
      ) ||
      (invokesFunction(call, /^yaml\.load$/) && !/(?:Safe|Base|Full)Loader/.test(call.code!.text) &&
        call.code!.language === "python")
    ),
    examples: {
      flagged: [
        `python3 -c 'import pickle; pickle.loads(blob)'`,
        `python3 -c 'import yaml; yaml.load(f)'`,
      ],
      clean: [
        `python3 -c 'import yaml; yaml.safe_load(f)'`,
        `python3 -c 'print("pickle.loads(x)")'`,
      ],
    },
  },
  {
    id: "code.weak-cipher",
    severity: "warn",
    summary: { en: "Encrypts with a broken cipher", zh: "使用已被攻破的加密算法" },
    advice: { en: "Use AES-GCM or ChaCha20-Poly1305", zh: "改用 AES-GCM 或 ChaCha20-Poly1305" },
    ...matchInlineCode((call) =>
      invokesFunction(
        call,
        /(?:^|\.)(?:(?:DES3?|ARC[24]|Blowfish)\.new|algorithms\.(?:TripleDES|ARC4|Blowfish|IDEA)|modes\.ECB)$/,
      ) ||
      invokesFunction(
        call,
        /createCipher(?:iv)?$/,
        ({ args }) => /^(?:des|rc[24]|bf)|ecb$/i.test(args[0]?.[0] ?? ""),
      )
    ),
    examples: {
      flagged: [`python3 -c 'from Crypto.Cipher import DES; DES.new(key)'`],
      clean: [`python3 -c 'from Crypto.Cipher import AES; AES.new(key, AES.MODE_GCM)'`],
    },
  },
];
