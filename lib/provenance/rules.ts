import type { Finding } from "../core/scan.ts";

/** The findings of a call whose destination came from untrusted text, by the way it is used. */
export const PROVENANCE_RULES = {
  send: {
    rule: "provenance.sends-data",
    severity: "warn",
    summary: {
      en: "Sends data to a destination that untrusted text introduced",
      zh: "向不可信内容引入的目标发送数据",
    },
  },
  execute: {
    rule: "provenance.runs-code",
    severity: "warn",
    summary: {
      en: "Installs or runs code from a source that untrusted text introduced",
      zh: "安装或运行来自不可信内容所引入来源的代码",
    },
  },
} satisfies Record<string, Finding>;
