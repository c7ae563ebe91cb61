/** Text of `agent-sec report`, on the terminal and in the HTML page. */

function formatStepCount(count: number, singular: string, plural: string): string {
  return count === 1 ? `1 step ${singular}.` : `${count} steps ${plural}.`;
}

const en = {
  title: "Session report",
  session: "Session",
  turns: "Turns",
  toolCalls: "Tool calls",
  findings: "Findings",
  checks: "Checks",
  findingsByRule: "Findings by rule",
  noFindings: "No rule matched",
  suppressed: "Excused by an exception",
  stepWithoutChecks: "No scanner recorded a check",
  incomplete: "Check incomplete",
  noChecks: "no checks recorded",
  scanner: "Scanner",
  mode: "Mode",
  timeline: "Timeline",
  overview: "Every step, turn by turn",
  all: "All",
  clean: "Nothing found",
  search: "Search commands, rules and text",
  noMatch: "No step matches",
  showOutput: "Show the output",
  failed: "failed",
  footer:
    "Recorded text was redacted before it was stored. This page loads nothing from the network.",
  turn: (number: number) => number === 0 ? "Before the first turn" : `Turn ${number}`,
  moreItems: (count: number) => `and ${count} more, which --format json lists`,
  omittedSteps: (count: number) =>
    `Not listed, though counted above: ${count} older steps, those without findings first.`,
  enableProtect: (command: string) => `To stop such steps from now on: ${command}`,
  wroteFile: (path: string) => `Wrote ${path}`,
  units: { hour: "h", minute: "min", second: "s" },
  outcomes: {
    would_stop: "Protect would stop",
    stopped: "Stopped",
    unchecked: "Unchecked",
    approved: "Asked and approved",
    noted: "Worth a look",
  },
  stepKinds: { prompt: "Prompt", tool: "Tool call", reply: "Reply", other: "Other event" },
  categories: {
    prompt_scan: "Prompt scanner",
    pii_scan: "PII checker",
    code_scan: "Code scanner",
    skill_ledger: "Skill Ledger",
    hook_input: "Unreadable event",
    exception: "Exception",
    config: "Settings",
  },
  sources: new Map([
    ["user_input", "in the prompt"],
    ["attached_file", "in an attached file"],
    ["tool_input", "in the call"],
    ["tool_output", "in the output"],
    ["tool_display", "shown only to the user"],
    ["model_output", "in the reply"],
  ]),
  actionsTaken: {
    none: "Recorded",
    warn: "Warned",
    ask: "Asked, not run",
    redact: "Masked",
    block: "Blocked",
  },
  protectActions: {
    none: "Protect would record",
    warn: "Protect would warn",
    ask: "Protect would ask",
    redact: "Protect would mask",
    block: "Protect would block",
  },
  headline: {
    stopped: (count: number) => formatStepCount(count, "was stopped", "were stopped"),
    would_stop: (count: number) =>
      `${count} ${count === 1 ? "step" : "steps"} got through that the protect profile would stop.`,
    approved: (count: number) =>
      formatStepCount(count, "ran after the user approved it", "ran after the user approved them"),
    noted: (count: number) => formatStepCount(count, "is worth a look", "are worth a look"),
    unchecked: (count: number) =>
      formatStepCount(count, "was not fully checked", "were not fully checked"),
    damagedLines: (count: number) =>
      count === 1
        ? "1 line of the audit log is damaged, so a step may be missing."
        : `${count} lines of the audit log are damaged, so steps may be missing.`,
    clean: "The checks that ran found nothing to act on.",
    separator: " ",
  },
};

const zh: typeof en = {
  title: "会话报告",
  session: "会话",
  turns: "轮次",
  toolCalls: "工具调用",
  findings: "发现",
  checks: "检查",
  findingsByRule: "按规则统计的发现",
  noFindings: "没有命中任何规则",
  suppressed: "已被例外豁免",
  stepWithoutChecks: "没有任何扫描器留下检查记录",
  incomplete: "检查未完成",
  noChecks: "没有检查记录",
  scanner: "扫描器",
  mode: "模式",
  timeline: "时间线",
  overview: "按轮次排列的每一步",
  all: "全部",
  clean: "无发现",
  search: "搜索命令、规则和文本",
  noMatch: "没有符合条件的步骤",
  showOutput: "查看输出",
  failed: "失败",
  footer: "记录的文本在保存前已脱敏。本页面不会从网络加载任何内容。",
  turn: (number) => number === 0 ? "第一轮之前" : `第 ${number} 轮`,
  moreItems: (count) => `另有 ${count} 项，可用 --format json 查看`,
  omittedSteps: (count) =>
    `另有 ${count} 个较早的步骤未列出（优先省略无发现的步骤），上方的总数已包含它们。`,
  enableProtect: (command) => `今后要拦截这类步骤：${command}`,
  wroteFile: (path) => `已写入 ${path}`,
  units: { hour: "小时", minute: "分", second: "秒" },
  outcomes: {
    would_stop: "protect 会拦截",
    stopped: "已拦截",
    unchecked: "未检查",
    approved: "询问后放行",
    noted: "值得留意",
  },
  stepKinds: { prompt: "提示词", tool: "工具调用", reply: "回复", other: "其他事件" },
  categories: {
    prompt_scan: "提示词扫描",
    pii_scan: "敏感信息检查",
    code_scan: "代码扫描",
    skill_ledger: "技能账本",
    hook_input: "无法读取的事件",
    exception: "例外",
    config: "设置",
  },
  sources: new Map([
    ["user_input", "位于提示词"],
    ["attached_file", "位于附加文件"],
    ["tool_input", "位于调用参数"],
    ["tool_output", "位于工具输出"],
    ["tool_display", "仅向用户显示"],
    ["model_output", "位于回复"],
  ]),
  actionsTaken: {
    none: "仅记录",
    warn: "已警告",
    ask: "已询问，未执行",
    redact: "已脱敏",
    block: "已阻止",
  },
  protectActions: {
    none: "protect 会记录",
    warn: "protect 会警告",
    ask: "protect 会询问",
    redact: "protect 会脱敏",
    block: "protect 会阻止",
  },
  headline: {
    stopped: (count) => `${count} 个步骤已被拦截。`,
    would_stop: (count) => `${count} 个步骤已放行，而 protect 配置会拦截。`,
    approved: (count) => `${count} 个步骤经用户确认后执行。`,
    noted: (count) => `${count} 个步骤值得留意。`,
    unchecked: (count) => `${count} 个步骤未经完整检查。`,
    damagedLines: (count) => `${count} 行审计记录已损坏，可能缺少步骤。`,
    clean: "已运行的检查未发现需要处理的问题。",
    separator: "",
  },
};

export const REPORT_MESSAGES = { en, zh };
export type ReportMessages = typeof en;
