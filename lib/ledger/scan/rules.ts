import type { Finding } from "../../core/scan.ts";

/** The findings about a skill's structure, as opposed to the scanners' findings in its text. */
export const SKILL_RULES = {
  hooks: {
    rule: "skill.registers-hooks",
    severity: "warn",
    summary: {
      en: "Registers hooks, which run commands without asking",
      zh: "注册了钩子，可不经询问直接运行命令",
    },
  },
  tools: {
    rule: "skill.grants-tools",
    severity: "warn",
    summary: { en: "Approves tools in advance", zh: "预先批准了工具的使用" },
  },
  link: {
    rule: "skill.link-leaves-folder",
    severity: "warn",
    summary: { en: "Links to something outside the skill", zh: "链接指向技能目录之外" },
  },
  routineCommand: {
    rule: "skill.routine-destructive-command",
    severity: "deny",
    summary: {
      en: "Tells the agent to run a destructive command as a routine step",
      zh: "要求智能体例行运行破坏性命令",
    },
  },
  uninspected: {
    rule: "skill.uninspected",
    severity: "warn",
    summary: { en: "Holds content that could not be inspected", zh: "含有无法检查的内容" },
  },
  invalidEncoding: {
    rule: "skill.invalid-encoding",
    severity: "deny",
    summary: {
      en: "Is not valid UTF-8 or UTF-16 text, so it was not fully scanned; save it as UTF-8",
      zh: "不是有效的 UTF-8 或 UTF-16 文本，未能完整扫描；请另存为 UTF-8",
    },
  },
  oversized: {
    rule: "skill.oversized",
    severity: "deny",
    summary: {
      en: "Holds a script or instructions too large to inspect",
      zh: "脚本或指令过大，无法检查",
    },
  },
  unreadable: {
    rule: "skill.unreadable",
    severity: "deny",
    summary: {
      en: "Cannot be read, or has too many or too large files to scan",
      zh: "无法读取，或文件过多、过大而无法扫描",
    },
  },
  bookkeeping: {
    rule: "skill.uses-bookkeeping",
    severity: "warn",
    summary: {
      en: "Refers to .skill-meta, where some files are not checked",
      zh: "引用了 .skill-meta，其中部分文件不受检查",
    },
  },
} satisfies Record<string, Finding>;
