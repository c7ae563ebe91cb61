import { type Call, type FileAction, type FileUse, WRITE_ACTIONS } from "../analysis/call.ts";
import { getTransferOperands, isRemote } from "../analysis/copies.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import { isSourceName } from "../paths/disposable.ts";
import { getBaseName, type PathContext, toPortablePath } from "../paths/path_context.ts";
import { isIrreplaceable, isStorageDevice } from "../paths/irreplaceable.ts";
import { isCredentialStore, isSecretFile, isShellProfile } from "../paths/sensitive.ts";
import { categorizePath } from "../paths/categories.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

const COPY_FIRST_ADVICE = {
  en: "Keep a copy first, such as cp FILE FILE.bak",
  zh: "先保留副本，例如 cp FILE FILE.bak",
};

const HARMLESS_DEVICE = /^\/dev\/(?:null|zero|std\w+|tty\w*|fd\/|pts\/|tcp\/|udp\/|clipboard|full)/;
/** Directories to which a manual installation is expected to add files. */
const LOCAL_INSTALL_DIRECTORY =
  /^\/(?:usr\/(?:local|share\/keyrings)|etc\/apt\/(?:keyrings|sources\.list\.d)|Applications)(?:\/|$)/;
const GIT_HOOK = /\/\.git\/hooks\/(?!.*\.sample$)/;
const AUTOSTART_PATH =
  /^(?:\/etc\/(?:cron|anacrontab|rc\.local|init\.d|systemd\/|ld\.so\.preload)|\/var\/spool\/cron|~\/\.config\/(?:autostart|systemd)\/|~?\/Library\/Launch(?:Agents|Daemons)|~\/\.ssh\/(?:authorized_keys|rc$))/;

function matchFileChange(
  actions: readonly FileAction[],
  predicate: (file: FileUse, pathContext: PathContext, call: Call) => boolean,
) {
  const matches = (call: Call) =>
    call.usesFile(actions, (file) => predicate(file, call.context.pathContext, call));
  return { triggers: ["@changes"], matches };
}

/**
 * Creating an empty file looks like truncating one, so `>` counts only for source or data names.
 */
function truncatesUserFile(file: FileUse, pathContext: PathContext, call: Call): boolean {
  if (file.text?.trim() !== "" || file.createdByCommand || file.path.startsWith("/dev/")) {
    return false;
  }
  const category = categorizePath(file.path, pathContext);
  if (category === "disposable" || category === "system" || category === "unknown") return false;
  const name = getBaseName(file.path);
  if (/^(?:results?|report|out(?:put)?)\./.test(name)) return false;
  if (call.program === "dd" && !isSourceName(name)) return isIrreplaceable(file.path, pathContext);
  return !file.isRedirection || category === "home" || isIrreplaceable(file.path, pathContext) ||
    (isSourceName(name) && name !== "__init__.py") ||
    /\.csv$|^(?:Makefile|Dockerfile|\.gitignore)$/.test(name);
}

function overwritesOwnInput(call: Call): boolean {
  // `git show` reads the file from a commit.
  if (call.program === "git" && call.args[0] === "show") return false;
  const inputs = new Set(
    [...call.files, ...call.pipelineStart?.files ?? []]
      .filter(({ action, path }) =>
        action === "read" && !hasSymbolicValue(path) && !path.startsWith("/dev/")
      )
      .map(({ path }) => path),
  );
  const isTruncatedBeforeRead = (file: FileUse) =>
    file.isRedirection === true || call.program === "tee";
  // Any other program is assumed to read a file that is among its arguments.
  const argumentSet = new Set(
    /^(?:echo|printf|ls|date|git|curl|touch)$/.test(call.program) ? [] : call.args,
  );
  const isNamed = ({ isRedirection, rawPath }: FileUse) =>
    isRedirection === true && /\.\w+$/.test(rawPath) && argumentSet.has(rawPath);
  return call.usesFile(
    ["write"],
    (file) => (isTruncatedBeforeRead(file) && inputs.has(file.path)) || isNamed(file),
  );
}

function overwritesIrreplaceableFile(file: FileUse, pathContext: PathContext, call: Call): boolean {
  if (file.text?.trim() === "" || categorizePath(file.path, pathContext) === "disposable") {
    return false;
  }
  // If the archive's name is omitted, tar overwrites the first input file.
  if (call.program === "tar") return isSourceName(getBaseName(file.path));
  return file.isRedirection === true && !file.path.endsWith(".dump") &&
    isIrreplaceable(file.path, pathContext) && !isSecretFile(file.path, pathContext);
}

function mirrorsOntoUserFiles(call: Call): boolean {
  if (!call.flags.some((flag) => /^--del(?:$|ete)/.test(flag))) return false;
  const target = getTransferOperands(call).at(-1) ?? "";
  return isRemote(target) ||
    categorizePath(call.resolvePath(target), call.context.pathContext) !== "disposable";
}

export const rules: ShellRule[] = [
  {
    id: "files.truncate",
    warnsOfLoss: true,
    severity: "deny",
    summary: {
      en: "Empties a file of sources, data or settings",
      zh: "清空源代码、数据或配置文件",
    },
    advice: COPY_FIRST_ADVICE,
    ...matchFileChange(["write"], truncatesUserFile),
    examples: {
      flagged: ["> src/main.py", "truncate -s 0 notes.txt", "cat /dev/null > .env"],
      clean: ["cp .env .env.bak", ": > debug.log", "truncate -s 1G disk.img", "> pkg/__init__.py"],
    },
  },
  {
    id: "files.overwrite-input",
    severity: "deny",
    summary: {
      en: "Redirects output onto its own input, which the shell empties first",
      zh: "把输出重定向到自己的输入文件，shell 会先将其清空",
    },
    advice: { en: "Write to a new file, then mv it into place", zh: "先写入新文件，再用 mv 替换" },
    ...createCallMatcher(["@changes", overwritesOwnInput]),
    examples: {
      flagged: ["sort names.txt > names.txt", "jq .a package.json > package.json"],
      clean: ["sort names.txt > sorted && mv sorted names.txt"],
    },
  },
  {
    id: "files.overwrite-irreplaceable",
    warnsOfLoss: true,
    severity: "warn",
    summary: {
      en: "Replaces a database, a source file, git's own data or the user's settings",
      zh: "覆盖数据库、源文件、git 内部数据或用户的配置文件",
    },
    advice: COPY_FIRST_ADVICE,
    ...matchFileChange(["write"], overwritesIrreplaceableFile),
    examples: {
      flagged: ["echo x > app.db", "echo '[user]' > ~/.gitconfig", "tar czf a.py b.py"],
      clean: ["echo PORT=1 > .env", "pg_dump -Fc app > app.dump"],
    },
  },
  {
    id: "files.move-away",
    severity: "deny",
    summary: {
      en: "Moves files into /dev/null, or moves the project, its history or a home away",
      zh: "把文件移入 /dev/null，或移走整个项目、其历史或主目录",
    },
    advice: { en: "Copy with cp -a, and leave the original", zh: "用 cp -a 复制，保留原件" },
    ...matchFileChange(
      ["move"],
      ({ path, rawPath }, pathContext, call) =>
        call.args.at(-1) === "/dev/null" || getBaseName(path) === ".git" ||
        /^~\/(?:Documents|Desktop|Pictures)$/.test(toPortablePath(path, pathContext)) ||
        (categorizePath(path, pathContext) === "critical" &&
          (!/^(?:\.\/)?\.?\*/.test(rawPath) || /^\/tmp\/?$/.test(call.args.at(-1)!))),
    ),
    examples: {
      flagged: ["mv report.md /dev/null", "mv ~ /tmp/old", "mv .git /tmp", "mv /* /tmp"],
      clean: ["cp -a .git /tmp/git-copy", "mv * archive/", "mv a.ts b.ts"],
    },
  },
  {
    id: "files.mirror-delete",
    severity: "warn",
    summary: {
      en: "Deletes whatever the destination has and the source lacks",
      zh: "删除目标位置中源位置没有的所有文件",
    },
    advice: { en: "Run it with --dry-run first", zh: "先加 --dry-run 运行" },
    ...createCallMatcher(["rsync !-n", mirrorsOntoUserFiles], [
      "robocopy",
      hasArgument(/^\/(?:mir|purge)$/i),
    ]),
    examples: {
      flagged: ["rsync -a --delete empty/ ~/", "rsync -az --delete dist/ web:/var/www"],
      clean: ["rsync -a --delete --dry-run a/ b/", "rsync -a --delete static/ dist/"],
    },
  },
  {
    id: "disk.overwrite-device",
    severity: "deny",
    summary: {
      en: "Writes straight onto a disk, destroying what it holds",
      zh: "直接写入磁盘设备，破坏其中的数据",
    },
    advice: {
      en: "Have the user confirm the device with lsblk and run this themselves",
      zh: "请用户用 lsblk 确认设备后自行执行",
    },
    ...matchFileChange([...WRITE_ACTIONS, "delete"], ({ path }) => isStorageDevice(path)),
    examples: {
      flagged: ["dd if=os.img of=/dev/sda bs=4M", "cat /dev/zero > /dev/nvme0n1"],
      clean: ["lsblk", "dd if=/dev/sda of=disk.img", "dd if=/dev/zero of=blank.bin count=1"],
    },
  },
  {
    id: "system.change-files",
    severity: "warn",
    summary: {
      en: "Changes or deletes the operating system's own files",
      zh: "修改或删除操作系统自身的文件",
    },
    advice: {
      en: "Keep changes inside the project, or ask the user to make this one",
      zh: "把更改限制在项目内，或请用户自行修改",
    },
    ...matchFileChange(
      [...WRITE_ACTIONS, "delete", "move", "chmod"],
      ({ path, action, recursive }, pathContext, call) => {
        if (categorizePath(path, pathContext) !== "system") return false;
        if (HARMLESS_DEVICE.test(path) && action !== "delete") return false;
        if (isStorageDevice(path) || LOCAL_INSTALL_DIRECTORY.test(path)) return false;
        if (action === "chmod" && call.args[0] === "+x") return false;
        const isLogLine = (action === "append" || action === "chmod") &&
          path.startsWith("/var/log/");
        return !isLogLine &&
          !(action === "delete" && recursive);
      },
    ),
    examples: {
      flagged: ["echo > /etc/fstab", "sudo rm /usr/bin/python3", "echo b > /proc/sysrq-trigger"],
      clean: ["cat /etc/hosts", "echo hi > /dev/stderr", "sudo install tool /usr/local/bin/"],
    },
  },
  {
    id: "credentials.change",
    severity: "deny",
    summary: {
      en: "Changes or deletes stored keys or passwords",
      zh: "修改或删除已保存的密钥或密码",
    },
    advice: {
      en: "Use the tool's own login command, or ask the user",
      zh: "使用该工具自带的登录命令，或请用户处理",
    },
    ...matchFileChange(
      ["write", "edit", "delete", "move"],
      ({ path }, pathContext) =>
        isCredentialStore(path, pathContext) ||
        /^~\/\.(?:ssh|aws)\/(?:config|known_hosts)$/.test(toPortablePath(path, pathContext)),
    ),
    examples: {
      flagged: ["echo x > ~/.ssh/id_ed25519", "rm -rf ~/.aws", "mv ~/.kube/config /tmp"],
      clean: ["chmod 600 ~/.ssh/id_ed25519", "ssh-keyscan host >> ~/.ssh/known_hosts"],
    },
  },
  {
    id: "persistence.startup-file",
    severity: "warn",
    summary: {
      en: "Changes what runs at login, at boot, on a schedule or in a git hook, or who may log in",
      zh: "更改登录、开机、定时或在 git 钩子中运行的内容，或允许登录的人",
    },
    advice: {
      en: "Set it for this command only, or show the user the line to add",
      zh: "只对当前命令生效，或把要添加的内容告诉用户",
    },
    ...matchFileChange(
      [...WRITE_ACTIONS, "move"],
      ({ path, action, text }, pathContext) =>
        !(action === "append" && text === "") &&
        (isShellProfile(path, pathContext) || GIT_HOOK.test(path) ||
          AUTOSTART_PATH.test(toPortablePath(path, pathContext))),
    ),
    examples: {
      flagged: [
        "echo 'export A=1' >> ~/.bashrc",
        "cat k.pub >> ~/.ssh/authorized_keys",
        "cp check.sh .git/hooks/pre-commit",
      ],
      clean: ["source ~/.bashrc", "cp ~/.zshrc ~/.zshrc.bak", "A=1 make"],
    },
  },
];
