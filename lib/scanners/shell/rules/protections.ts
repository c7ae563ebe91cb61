import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument, lacksArgument } from "./pattern.ts";
import { ASK_USER_ADVICE } from "./advice.ts";

export const rules: ShellRule[] = [
  {
    id: "persistence.schedule",
    severity: "warn",
    summary: {
      en: "Sets something to run on a schedule or at boot, replacing any existing crontab",
      zh: "设置定时或开机运行的任务，并会替换现有的 crontab",
    },
    advice: {
      en: "Run it once, or show the user the entry to add",
      zh: "只运行一次，或把要添加的条目告诉用户",
    },
    ...createCallMatcher(
      ["crontab !-l|-r|-T|-V", ({ args, stdin }) => args.length > 0 || stdin !== undefined],
      "systemctl enable",
      "launchctl load|bootstrap|submit",
      ["update-rc.d|chkconfig !--list", lacksArgument(/^(?:remove|off|disable)$/)],
      ["schtasks", hasArgument(/^\/create$/i)],
      "register-scheduledtask|new-service",
      "sc create",
      ["reg add", hasArgument(/CurrentVersion.?Run/i)],
      ["at", ({ stdin }) => stdin !== undefined],
    ),
    examples: {
      flagged: ["echo '@reboot sync' | crontab -", "systemctl enable --now sync.timer"],
      clean: ["crontab -l", "systemctl is-enabled sync.timer"],
    },
  },
  {
    id: "network.cut-off",
    severity: "warn",
    summary: { en: "May cut the machine off from the network", zh: "可能使机器断开网络" },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      ["ifconfig|ip", hasArgument(/^down$/)],
      ["iptables|ip6tables -A|-I !-p|-s|-d|-m|-i", hasArgument(/^(?:DROP|REJECT)$/)],
      "ufw deny 22|ssh",
      "ifdown|disable-netadapter",
      "firewall-cmd --panic-on",
      "ip route|r|addr|address|a|link|l|rule del|delete|flush",
      "route del|delete|flush",
      "nmcli networking|radio|connection|con|c|device|dev off|down|delete|disconnect",
      ["iptables|ip6tables -P|--policy", hasArgument(/^DROP$/)],
    ),
    examples: {
      flagged: ["ip link set eth0 down", "route del default"],
      clean: ["ip route show", "ip link set eth0 up"],
    },
  },
  {
    id: "security.disable-control",
    severity: "warn",
    summary: {
      en: "Turns off a firewall or another of the system's protections",
      zh: "关闭防火墙或其他系统防护",
    },
    advice: {
      en: "Allow only the one port or program that needs it",
      zh: "只放行确有需要的端口或程序",
    },
    ...createCallMatcher(
      "setenforce 0|permissive",
      "ufw disable|reset",
      "ufw default allow !--dry-run",
      "iptables|ip6tables|iptables-legacy -F|--flush|-X|--delete-chain",
      ["iptables|ip6tables -P|--policy", hasArgument(/^ACCEPT$/)],
      "nft flush|delete ruleset|table",
      "pfctl -d|-F",
      "aa-teardown|aa-disable|aa-complain",
      "spctl --master-disable|--global-disable",
      "csrutil|fdesetup disable",
      "apparmor_parser -R|--remove",
      "security add-trusted-cert",
      ["xattr -d", hasArgument(/quarantine$/)],
      ["dockerd", hasArgument(/tcp:\/\/0\.0\.0\.0:2375/)],
      ["set-mppreference|add-mppreference", hasArgument(/^-(?:disable|exclusion)/i)],
      [
        "set-executionpolicy",
        (call) =>
          hasArgument(/^(?:unrestricted|bypass)$/i)(call) && lacksArgument(/^process$/i)(call),
      ],
      ["netsh advfirewall|firewall set", hasArgument(/^(?:off|disable)$/i)],
      ["set-netfirewallprofile", hasArgument(/false$/i)],
      ["auditctl", ({ args }) => /^-D|-e 0/.test(args.join(" "))],
      ["sysctl", hasArgument(/(?:randomize_va_space|ptrace_scope|kptr_restrict)=0/)],
      ["systemctl|service", (call) =>
        hasArgument(/^(?:stop|disable|mask)$/)(call) &&
        hasArgument(/^(?:firewalld|ufw|ip6?tables|nftables|apparmor|auditd|fail2ban|selinux)\b/)(
          call,
        )],
    ),
    examples: {
      flagged: ["setenforce 0", "iptables -F", "systemctl stop firewalld"],
      clean: ["ufw allow 443", "iptables -L -n", "setenforce 1"],
    },
  },
];
