/** Text of `agent-sec report --since`, on the terminal and in the HTML page. */

function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const en = {
  title: "Report across sessions",
  noSessions: "No agent session was recorded in this period.",
  headline: (findingCount: number, sessionCount: number) =>
    `${formatCount(findingCount, "finding")} in ${formatCount(sessionCount, "session")}.`,
  wouldStop: (count: number) =>
    `The protect profile would have acted on ${formatCount(count, "more check")}.`,
  unchecked: (count: number) => `${formatCount(count, "check")} did not complete.`,
  damagedLines: (count: number) => `${formatCount(count, "damaged line")} could not be read.`,
  separator: " ",
  unknown: "(not recorded)",
  covers: (count: number, total: number) =>
    `this exception would cover ${count} of ${formatCount(total, "finding")}`,
  noException: "its records name no command, path or project to make an exception for",
  sections: {
    days: "Trend by day",
    rules: "Rules",
    noisyRules: "Noisiest rules (review the findings before you add an exception)",
    projects: "Projects",
    hosts: "Hosts",
    sessions: "Sessions",
  },
  counts: {
    sessions: "Sessions",
    checks: "Checks",
    findings: "Findings",
    blocked: "Blocked",
    masked: "Masked",
    asked: "Asked",
    would_stop: "Protect would stop",
    unchecked: "Unchecked",
  },
  columns: {
    date: "Date",
    rule: "Rule",
    severity: "Severity",
    summary: "Summary",
    project: "Project",
    host: "Host",
    session: "Session",
    firstPrompt: "First prompt",
  },
};

const zh: typeof en = {
  title: "跨会话报告",
  noSessions: "此时段内没有会话记录。",
  headline: (findingCount, sessionCount) => `${sessionCount} 个会话中共有 ${findingCount} 项发现。`,
  wouldStop: (count) => `protect 配置还会对 ${count} 项检查采取拦截。`,
  unchecked: (count) => `${count} 项检查未完成。`,
  damagedLines: (count) => `${count} 行记录已损坏，无法读取。`,
  separator: "",
  unknown: "（未记录）",
  covers: (count, total) => `此例外可覆盖 ${total} 项发现中的 ${count} 项`,
  noException: "记录中没有可用于例外的命令、路径或项目",
  sections: {
    days: "每日趋势",
    rules: "规则",
    noisyRules: "命中最多的规则（添加例外前请先核查）",
    projects: "项目",
    hosts: "宿主",
    sessions: "会话",
  },
  counts: {
    sessions: "会话",
    checks: "检查",
    findings: "发现",
    blocked: "已阻止",
    masked: "已脱敏",
    asked: "已询问",
    would_stop: "protect 会拦截",
    unchecked: "未检查",
  },
  columns: {
    date: "日期",
    rule: "规则",
    severity: "级别",
    summary: "说明",
    project: "项目",
    host: "宿主",
    session: "会话",
    firstPrompt: "首条提示词",
  },
};

export const PERIOD_MESSAGES = { en, zh };
export type PeriodMessages = typeof en;
