import type { Finding } from "../core/scan.ts";

export const WRITE_BACK: Finding = {
  rule: "redact.write-back",
  severity: "deny",
  summary: { en: "Writes a placeholder over a real value", zh: "用占位符覆盖真实值" },
};

export const COPY_CREDENTIAL: Finding = {
  rule: "redact.copy-credential",
  severity: "deny",
  summary: {
    en: "Copies a masked credential to another file",
    zh: "将已掩码的凭据复制到另一个文件",
  },
};

export const SEND_PLACEHOLDER: Finding = {
  rule: "redact.send-placeholder",
  severity: "deny",
  summary: {
    en: "Passes the placeholder of a credential to a command, URL or tool",
    zh: "将凭据的占位符传给命令、URL 或工具",
  },
};

export const UNRESTORABLE: Finding = {
  rule: "redact.unrestorable",
  severity: "deny",
  summary: {
    en: "Uses a placeholder whose value cannot be restored",
    zh: "使用了无法还原其值的占位符",
  },
};

export const SECRET_SOURCE_OUTPUT: Finding = {
  rule: "redact.secret-source",
  severity: "deny",
  summary: {
    en: "The output of a call that reads a secret source",
    zh: "读取机密来源的调用的输出",
  },
};

export const RESTORED_VALUE: Finding = {
  rule: "redact.restored-value",
  severity: "warn",
  summary: { en: "Personal data that was restored into a call", zh: "曾被还原到调用中的个人信息" },
};

/** The rules of the sensitive-data guard that belong to no scanner. */
export const REDACTION_RULES: readonly Finding[] = [
  WRITE_BACK,
  COPY_CREDENTIAL,
  SEND_PLACEHOLDER,
  UNRESTORABLE,
  SECRET_SOURCE_OUTPUT,
  RESTORED_VALUE,
];
