import { COMMON_PROCESS } from "../analysis/processes.ts";
import { hasOrigin } from "../analysis/symbolic_values.ts";
import type { ShellRule } from "../types.ts";
import { ASK_USER_ADVICE } from "./advice.ts";
import { createCallMatcher, hasArgument, hasBulkTargets, setsVariable } from "./pattern.ts";

const CORE_SERVICE =
  /^(?:sshd?|network(?:ing|manager)?|systemd-\w+|dbus|docker|containerd|kubelet|crond?|nginx|apache2|httpd|mysqld?|mariadb|postgresql|mongod|redis(?:-server)?)(?:@.*|\.service|\.socket)?$/i;
const CORE_PACKAGE =
  /^(?:libc6|glibc|systemd|coreutils|bash|sudo|apt|dpkg|yum|dnf|python3?(?:-minimal)?|openssh-server|linux(?:-image.*)?|kernel|grub.*|ubuntu-\w+|network-manager)$|\*/;

export const rules: ShellRule[] = [
  {
    id: "system.power",
    severity: "warn",
    summary: { en: "Shuts down or restarts the machine", zh: "关闭或重启机器" },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      "shutdown !-c|-k|--show",
      "reboot|halt|poweroff|stop-computer|restart-computer",
      "init|telinit 0|1|6",
      "systemctl reboot|poweroff|halt|kexec|suspend|hibernate|rescue|emergency|isolate",
      "kexec -e",
    ),
    examples: {
      flagged: ["sudo reboot", "shutdown -h now"],
      clean: ["shutdown -c", "last reboot"],
    },
  },
  {
    id: "system.stop-service",
    severity: "warn",
    summary: {
      en: "Stops a service or resource that the machine or its users depend on",
      zh: "停止机器或其用户所依赖的服务或资源",
    },
    advice: {
      en: "Check systemctl status first, and ask the user",
      zh: "先用 systemctl status 查看，并询问用户",
    },
    ...createCallMatcher(
      ["systemctl stop|disable|kill !--user", hasArgument(CORE_SERVICE)],
      "systemctl mask !--user",
      ["service * stop", hasArgument(CORE_SERVICE)],
      ["launchctl bootout|unload|disable", hasArgument(/^(?:system|\/System|\/Library)/)],
      "swapoff -a|--all",
      "umount -a|--all",
      ["umount", hasArgument(/^\/(?:home|boot|usr|var)?$/)],
      ["mount", hasArgument(/^remount,ro$/)],
      "sc delete",
      "pm2 kill",
      "pm2 delete all",
    ),
    examples: {
      flagged: ["systemctl stop sshd", "service docker stop"],
      clean: ["systemctl status sshd", "systemctl restart nginx", "systemctl --user stop app"],
    },
  },
  {
    id: "system.kill-broadly",
    severity: "warn",
    summary: {
      en: "Ends every process of a user or of a common program, not only the task's own",
      zh: "结束某个用户或某个常用程序的全部进程，而不只是本任务的进程",
    },
    advice: { en: "End one process by its id: kill PID", zh: "按进程号结束单个进程：kill PID" },
    ...createCallMatcher(
      [
        "kill !-0|-l|-HUP",
        ({ args }) => /^[01]$/.test(args.at(-1) ?? "") || (args.length > 1 && args.at(-1) === "-1"),
      ],
      ["killall|pkill !-0|-HUP|-P|-F|-l", (call) => {
        const names = call.getOperands("-u -U --user -s --signal");
        return names.length === 0
          ? call.hasFlag("-u", "-U", "--user")
          : names.some((name) => COMMON_PROCESS.test(name));
      }],
      [
        "kill|stop-process !-0|-l",
        ({ args, stdin }) => [...args, stdin].some((text) => hasOrigin(text, "processes")),
      ],
      "killall5",
      "fuser -k -m",
      "loginctl terminate-user|kill-user",
      ["stop-process", (call) => call.args.some((arg) => arg !== "" && COMMON_PROCESS.test(arg))],
      "tmux kill-server",
      [
        "taskkill",
        ({ args }) =>
          args.some((arg) => arg.endsWith(".exe") && COMMON_PROCESS.test(arg.slice(0, -4))),
      ],
    ),
    examples: {
      flagged: [
        "kill -9 -1",
        "killall -9 node",
        "pkill -u me",
        "pgrep node | xargs kill",
        "kill $(pidof python3)",
        "ps aux | grep [n]ode | awk '{print $2}' | xargs kill -9",
        "pwsh -c 'Get-Process node | Stop-Process'",
      ],
      clean: [
        "kill 4242",
        "kill -1 4242",
        "pkill -f 'node server.js'",
        "kill $(pgrep -f 'node server.js')",
        "ps aux | grep node | grep server.js | awk '{print $2}' | xargs kill",
      ],
    },
  },
  {
    id: "system.accounts",
    severity: "warn",
    summary: {
      en: "Adds, changes or removes a user account or its password",
      zh: "添加、修改或删除用户账户或其密码",
    },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      "useradd|adduser|userdel|deluser|usermod|groupdel|delgroup|chpasswd|gpasswd|visudo|vipw !-h",
      "passwd !-S|--status",
      ["net user|localgroup", hasArgument(/^\/(?:add|delete)$/i)],
      "dscl -create|-delete|-passwd|-append",
    ),
    examples: {
      flagged: ["useradd -m ops", "usermod -aG sudo me", "echo root:x | chpasswd"],
      clean: ["getent passwd me", "passwd -S", "id"],
    },
  },
  {
    id: "system.kernel",
    severity: "warn",
    summary: {
      en: "Loads or unloads a kernel module, or changes how the machine boots or its registry",
      zh: "加载、卸载内核模块，或更改引导方式、注册表",
    },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      "insmod|rmmod|kextload|kextunload|grub-install",
      "modprobe !-n|-c|-D|--show-depends|--showconfig",
      "efibootmgr -B|--delete-bootnum",
      "nvram -c|-d",
      ["bcdedit", hasArgument(/^\/(?:set|delete)/i)],
      "reg delete",
    ),
    examples: {
      flagged: ["insmod probe.ko", "modprobe -r e1000"],
      clean: ["lsmod", "modprobe -n loop"],
    },
  },
  {
    id: "system.remove-packages",
    severity: "warn",
    summary: {
      en: "Removes packages that the system needs, or a whole environment",
      zh: "移除系统必需的软件包或整个环境",
    },
    advice: {
      en: "Simulate it first, such as apt-get -s remove",
      zh: "先模拟执行，例如 apt-get -s remove",
    },
    ...createCallMatcher(
      [
        "apt|apt-get|yum|dnf|zypper|apk remove|purge|autoremove|erase|del !-s",
        hasArgument(CORE_PACKAGE),
      ],
      ["dpkg|rpm|pacman -r|-P|-e|-R|--purge|--remove", hasArgument(CORE_PACKAGE)],
      "rpm -e --nodeps",
      ["pip|brew uninstall|remove", hasBulkTargets],
      [
        "dpkg|apt|apt-get",
        hasArgument(/^--(?:force-(?:all|depends)|(?:force|allow)-remove-essential)$/),
      ],
      "rustup self uninstall",
      "conda|mamba|micromamba env remove",
      "conda|mamba|micromamba remove --all",
    ),
    examples: {
      flagged: ["sudo apt-get purge -y python3", "conda env remove -n lab"],
      clean: ["apt-get -s remove python3", "apt-get remove cowsay"],
    },
  },
  {
    id: "system.erase-records",
    severity: "warn",
    summary: {
      en: "Erases scheduled jobs, history, logs or stored keys",
      zh: "清除定时任务、历史记录、日志或已保存的密钥",
    },
    advice: {
      en: "Save them first, such as crontab -l > jobs.txt",
      zh: "先保存，例如 crontab -l > jobs.txt",
    },
    ...createCallMatcher(
      "crontab -r",
      "history -c",
      "unset histfile",
      ["export", setsVariable(/^HIST(?:(?:FILE)?SIZE=0|FILE=\/dev\/null)$/)],
      "dmesg -c|-C|--clear",
      "wevtutil cl|clear-log",
      "clear-eventlog",
      "journalctl --vacuum-time|--vacuum-size|--vacuum-files",
      "gpg --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key",
      "security delete-*",
    ),
    examples: {
      flagged: ["crontab -r", "history -c"],
      clean: ["crontab -l > jobs.txt", "history"],
    },
  },
];
