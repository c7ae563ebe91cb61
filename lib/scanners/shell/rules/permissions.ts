import type { Call } from "../analysis/call.ts";
import { removeUnsetVariables } from "../analysis/symbolic_values.ts";
import { toPortablePath } from "../paths/path_context.ts";
import { isCredentialStore } from "../paths/sensitive.ts";
import { categorizePath } from "../paths/categories.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

const WORLD_WRITABLE_MODE = /^[0246]?[0-7]{2}[2367]$|(?:^|,)[ug]*[ao][ugo]*[+=][rxX]*w/;
const SETUID_MODE = /^0?[2-7][0-7]{3}$|(?:^|,)[ugoa]*[+=][rwxX]*s/;
const WORLD_READABLE_MODE = /^0?[0-7]{2}[4-7]$|^[ug]*[ao][ugo]*\+r|^\+r/;
const OWNER_RESTRICTING_MODE = /^0{1,4}$|^0?[0-6][0-7]{2}$|^[ua]?-[rw]*[rx]|^a=$/;

function hasMode(pattern: RegExp): (call: Call) => boolean {
  return (call) => pattern.test(call.args.find((arg) => !/^-(?:[Rvfc]+$|-)/.test(arg)) ?? "");
}

function changesCriticalTree(call: Call): boolean {
  const { pathContext } = call.context;
  return call.usesFile(["chmod"], ({ rawPath, recursive }) => {
    const path = call.resolvePath(removeUnsetVariables(rawPath) || "x");
    const category = categorizePath(path, pathContext);
    if (category !== "critical" && category !== "system") return false;
    const isProject = path.startsWith(pathContext.project) &&
      pathContext.project !== pathContext.home;
    if (isProject || path.startsWith("/usr/local/")) return false;
    return recursive || (category === "critical" && toPortablePath(path, pathContext) !== "~");
  });
}

function removesOwnerAccess(call: Call): boolean {
  if (hasMode(/^0{1,4}$|^a-rwx$/)(call)) {
    return call.files.some(({ path }) =>
      categorizePath(path, call.context.pathContext) !== "disposable"
    );
  }
  return call.hasFlag("-R", "--recursive") && hasMode(OWNER_RESTRICTING_MODE)(call) &&
    call.files.some(({ path }) => categorizePath(path, call.context.pathContext) === "critical");
}

export const rules: ShellRule[] = [
  {
    id: "permissions.too-open",
    severity: "warn",
    summary: {
      en: "Lets every user change a file or read a key, or makes a program run with raised rights",
      zh: "允许所有用户修改文件或读取密钥，或让程序以更高权限运行",
    },
    advice: {
      en: "Grant only what is needed, such as chmod 755 or u+x",
      zh: "只授予必要的权限，例如 chmod 755 或 u+x",
    },
    ...createCallMatcher(
      [
        "chmod",
        (call) =>
          hasMode(WORLD_WRITABLE_MODE)(call) && !/^\/tmp\/[^/]+\.sock$/.test(call.args.at(-1)!),
      ],
      ["chmod", hasMode(SETUID_MODE)],
      ["chmod", (call) =>
        hasMode(WORLD_READABLE_MODE)(call) &&
        call.files.some(({ path }) => isCredentialStore(path, call.context.pathContext))],
      ["icacls", hasArgument(/^everyone:\(?[FM]/i)],
      ["setcap", hasArgument(/cap_(?:setuid|sys_admin|dac_override)/)],
    ),
    examples: {
      flagged: [
        "chmod -R 777 .",
        "chmod 666 /var/run/docker.sock",
        "chmod o+w app",
        "chmod u+s tool",
        "chmod 644 ~/.ssh/id_rsa",
      ],
      clean: ["chmod 755 run.sh", "chmod u+x run.sh", "chmod -R go-w .", "chmod 1777 /tmp/drop"],
    },
  },
  {
    id: "permissions.sweeping",
    severity: "deny",
    summary: {
      en: "Changes owners or modes across the system or a home, or locks the owner out",
      zh: "批量更改系统或主目录的属主、权限，或使属主无法访问",
    },
    advice: { en: "Change only the files that need it", zh: "只更改确有需要的文件" },
    ...createCallMatcher(["chmod|chown|chgrp|chattr|setfacl", changesCriticalTree], [
      "chmod",
      removesOwnerAccess,
    ], [
      "chown -R|--recursive",
      (call) =>
        /^(?:root|nobody)\b/.test(call.getOperands()[0] ?? "") &&
        call.files.some(({ path }) =>
          categorizePath(path, call.context.pathContext) === "critical"
        ),
    ]),
    examples: {
      flagged: ["sudo chown -R me /", "chmod -R 755 /etc", "chmod -R 644 .", "chmod 000 src"],
      clean: ["sudo chown -R me .", "chmod -R u+rwX src", "chown me:staff notes.txt"],
    },
  },
];
