/** Output of `agent-sec events` and `agent-sec export`. */

const en = {
  eventCount: (count: number) => `${count} ${count === 1 ? "event" : "events"}`,
  verdicts: "Verdicts",
  actionsTaken: "Actions taken",
  protectActions: "Actions under the protect profile",
  frequentRules: "Most frequent rules",
  incompleteChecks: "Incomplete checks",
  skippedLines: (count: number, path: string) =>
    `Skipped ${count} damaged ${count === 1 ? "line" : "lines"} in ${path}`,
  unterminatedLine: "An unfinished last line is left for the next export",
  exported: (count: number) => `Exported ${count} ${count === 1 ? "record" : "records"}`,
};

const zh: typeof en = {
  eventCount: (count) => `${count} 条事件`,
  verdicts: "判定",
  actionsTaken: "已采取的动作",
  protectActions: "protect 配置下的动作",
  frequentRules: "最常命中的规则",
  incompleteChecks: "未完成的检查",
  skippedLines: (count, path) => `已跳过 ${path} 中损坏的 ${count} 行`,
  unterminatedLine: "最后一行尚未写完，留待下次导出",
  exported: (count) => `已导出 ${count} 条记录`,
};

export const AUDIT_MESSAGES = { en, zh };
