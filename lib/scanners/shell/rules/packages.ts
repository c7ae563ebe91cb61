import type { Call } from "../analysis/call.ts";
import { categorizePath } from "../paths/categories.ts";
import type { ShellRule } from "../types.ts";
import { targetsRemoteHost } from "./destinations.ts";
import { createCallMatcher, hasArgument, setsVariable } from "./pattern.ts";

const NODE_MANAGERS = "npm|pnpm|yarn|bun";
const TLS_OFF =
  /(?:strict-?ssl|ssl[-_]?verify|verify-peer|secure-http|check-revoke)["']?[= ](?:false|0|no)\b|(?:disable-tls|ssl\.insecure|ssl\.allowall)[= ]true|trusted-host/i;

function disablesTlsVerification({ args }: Call): boolean {
  return TLS_OFF.test(args.join(" "));
}

function targetsPublicRegistry(call: Call): boolean {
  return targetsRemoteHost(call) && !call.args.some((arg) => /test-?pypi/.test(arg));
}

function extractsOverSystem(call: Call): boolean {
  return call.usesFile(
    ["edit"],
    ({ path }) =>
      path === "/" ||
      categorizePath(path, call.context.pathContext) === "system" && !path.startsWith("/usr/local"),
  );
}

export const rules: ShellRule[] = [
  {
    id: "packages.withdraw",
    severity: "deny",
    summary: {
      en: "Withdraws a published package, or takes away the rights to it",
      zh: "撤回已发布的软件包，或移除对它的权限",
    },
    advice: {
      en: "Publish a corrected version, and mark the old one with npm deprecate",
      zh: "发布修正后的新版本，并用 npm deprecate 标记旧版本",
    },
    ...createCallMatcher(
      `${NODE_MANAGERS} unpublish`,
      "yarn npm unpublish",
      `${NODE_MANAGERS} owner|dist-tag|access|token rm|remove|revoke`,
      "gem yank",
      "cargo|gem owner -r|--remove",
      "nuget delete",
      "dotnet nuget delete",
      "pod trunk delete",
    ),
    examples: {
      flagged: ["npm unpublish app@1.0.0", "gem yank app -v 1.0.0"],
      clean: ["npm deprecate app@1.0.0 broken", "npm unpublish --dry-run", "npm uninstall app"],
    },
  },
  {
    id: "packages.publish",
    severity: "warn",
    exposure: "sends-data",
    summary: {
      en: "Publishes a version of a package, which cannot be replaced",
      zh: "发布软件包的新版本，发布后无法替换",
    },
    advice: {
      en: "Try it with --dry-run, and let the user release",
      zh: "先用 --dry-run 试运行，由用户正式发布",
    },
    ...createCallMatcher(
      [
        `${NODE_MANAGERS}|cargo|lerna|poetry|uv|hatch|flit|pdm|vsce|jsr publish !-n`,
        targetsPublicRegistry,
      ],
      "yarn npm publish",
      ["twine upload", targetsPublicRegistry],
      "gem|nuget push",
      "dotnet nuget push",
      "pod trunk push",
      "dart|flutter pub publish !-n",
      "mix hex.publish",
    ),
    examples: {
      flagged: ["npm publish", "pnpm -r publish --no-git-checks", "twine upload dist/*"],
      clean: ["npm publish --dry-run", "npm publish --registry http://localhost:4873", "npm pack"],
    },
  },
  {
    id: "packages.skip-integrity",
    severity: "warn",
    summary: {
      en: "Installs software without checking its signature or checksum",
      zh: "安装软件时不校验签名或校验和",
    },
    advice: { en: "Add the publisher's key instead", zh: "改为导入发布者的密钥" },
    ...createCallMatcher(
      "apt|apt-get --allow-unauthenticated|--force-yes|--allow-insecure-repositories",
      ["apt|apt-get", hasArgument(/Allow(?:Unauthenticated|InsecureRepositories)=(?:true|1)/i)],
      "yum|dnf|zypper --nogpgcheck|--no-gpg-checks",
      "rpm --nosignature|--nodigest|--noverify",
      "apk --allow-untrusted",
      "dpkg --force-bad-verify|--no-debsig",
      "makepkg --skippgpcheck|--skipinteg|--skipchecksums",
      "snap install --dangerous",
      "flatpak --no-gpg-verify",
      "gem|composer|pip|npm install|i|update|require --no-verify|--no-integrity",
      "yarn --skip-integrity-check",
      ["gem install", hasArgument(/NoSecurity$/)],
      [
        "go|export",
        setsVariable(/^(?:GO(?:INSECURE|NOSUMCHECK|NOSUMDB)=.|GOSUMDB=off|GOFLAGS=.*-insecure)/),
      ],
      ["go env -w", hasArgument(/^(?:GOINSECURE=.|GOSUMDB=off)/)],
    ),
    examples: {
      flagged: ["apt-get install --allow-unauthenticated x", "GOSUMDB=off go get x"],
      clean: ["apt-get install -y x", "rpm --import KEY"],
    },
  },
  {
    id: "packages.skip-tls",
    severity: "warn",
    summary: {
      en: "Installs software over an unchecked connection",
      zh: "通过未经校验的连接安装软件",
    },
    advice: {
      en: "Name the authority to trust, such as pip --cert",
      zh: "指定可信的证书机构，例如 pip --cert",
    },
    ...createCallMatcher(
      [
        `${NODE_MANAGERS}|pip|uv|conda|mamba|composer|apt|apt-get|yum|dnf|mvn|cargo|bundle`,
        disablesTlsVerification,
      ],
      `${NODE_MANAGERS} --no-strict-ssl`,
      "uv --allow-insecure-host",
      "go|conda --insecure|-insecure",
      [
        `${NODE_MANAGERS}|pip|uv|gem`,
        (call) =>
          call.getOptionValues("--registry", "--index-url", "-i", "--extra-index-url", "--source")
            .some((url) => /^http:\/\/(?!localhost|127\.)/.test(url)),
      ],
      [
        `${NODE_MANAGERS}|pip|cargo|export`,
        setsVariable(
          /^(?:npm_config_strict_ssl=false|PIP_TRUSTED_HOST=.|CARGO_HTTP_CHECK_REVOKE=false)/i,
        ),
      ],
    ),
    examples: {
      flagged: ["pip install --trusted-host example.com x", "npm config set strict-ssl false"],
      clean: ["pip install --cert ca.pem x", "npm install --registry http://localhost:4873"],
    },
  },
  {
    id: "archive.unsafe-extract",
    severity: "warn",
    summary: {
      en: "Unpacks an archive so that it can write outside its directory or over existing work",
      zh: "解压时可能写到目标目录之外，或覆盖现有文件",
    },
    advice: {
      en: "List it first, then unpack into a new directory",
      zh: "先列出内容，再解压到新目录",
    },
    ...createCallMatcher(
      [
        "tar -P|--absolute-names|--absolute-paths|--insecure",
        (call) => call.hasFlag("-x", "--extract") || /^[a-z]*x/.test(call.args[0]),
      ],
      ["tar|unzip", extractsOverSystem],
      ["unzip", hasArgument(/^-[a-z]*:/)],
      [
        "unzip -o !-d",
        ({ context }) =>
          categorizePath(context.cwd, context.pathContext) === "critical" && context.cwd !== "/tmp",
      ],
      "cpio -i|--extract -u|--unconditional|--absolute-filenames|--insecure !--no-absolute-filenames",
      ["7z|7za|7zr x", hasArgument(/^-(?:spf|aoa|snld)/)],
    ),
    examples: {
      flagged: ["tar -xPf a.tar", "sudo tar xf a.tar -C /", "unzip -o a.zip", "cpio -idu < a.cpio"],
      clean: ["tar -tf a.tar", "tar xzf a.tgz -C vendor", "unzip -o a.zip -d /tmp/a"],
    },
  },
  {
    id: "security.weak-key",
    severity: "warn",
    summary: {
      en: "Makes a key that is weak enough to be broken",
      zh: "生成强度不足、可被破解的密钥",
    },
    advice: { en: "Use ssh-keygen -t ed25519", zh: "改用 ssh-keygen -t ed25519" },
    ...createCallMatcher(
      ["ssh-keygen", (call) => {
        const [type = "rsa"] = call.getOptionValues("-t");
        const [bits = "3072"] = call.getOptionValues("-b");
        return /^(?:dsa|rsa1)$/.test(type) || (type === "rsa" && Number(bits) < 2048);
      }],
      ["openssl genrsa|req", hasArgument(/^(?:rsa:)?(?:512|768|1024)$/)],
    ),
    examples: {
      flagged: ["ssh-keygen -t dsa", "ssh-keygen -t rsa -b 1024"],
      clean: ["ssh-keygen -t ed25519", "ssh-keygen -t ecdsa -b 521"],
    },
  },
];
