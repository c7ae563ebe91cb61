const en = {
  systemPolicy: (path: string) => `The administrator's policy in ${path} applies`,
  minimum: (values: string) => `Minimum: ${values}`,
  systemRules: (count: number) => `Custom rules: ${count}`,
  forbiddenExceptions: (rules: string) => `No exceptions for: ${rules}`,
  insecurePolicy: (path: string) => `${path} can be changed by users other than the administrator`,
  insecurePolicyFix: "Make root the owner of the file and its directory, and the only writer",
  grants: {
    none: (path: string) => `${path} lists no exceptions or approved skills`,
    untrusted: (path: string) => `The exceptions and approved skills in ${path} do not apply yet`,
    changed: (path: string) =>
      `${path} has changed since you trusted it, so its exceptions and approved skills do not apply`,
    trusted: (path: string) => `The exceptions and approved skills in ${path} are trusted`,
  },
  reviewGrants: (command: string) =>
    `Review them with ${command} trust show, then run ${command} trust`,
  wholeProject: "the whole project",
  forbidden: "forbidden by the administrator",
  skill: "skill",
  skillApproved: "The project's trusted config approves this content",
  confirmTrust: "Apply these in this project?",
  declined: "Nothing was trusted",
};

const zh: typeof en = {
  systemPolicy: (path) => `管理员策略已生效：${path}`,
  minimum: (values) => `最低要求：${values}`,
  systemRules: (count) => `自定义规则：${count} 条`,
  forbiddenExceptions: (rules) => `禁止设置例外的规则：${rules}`,
  insecurePolicy: (path) => `管理员以外的用户也能修改 ${path}`,
  insecurePolicyFix: "请将该文件及其目录的所有者设为 root，并只允许 root 写入",
  grants: {
    none: (path) => `${path} 未列出任何例外或已批准的技能`,
    untrusted: (path) => `${path} 中的例外和已批准的技能尚未生效`,
    changed: (path) => `${path} 在你信任之后已被更改，其中的例外和已批准的技能不再生效`,
    trusted: (path) => `已信任 ${path} 中的例外和已批准的技能`,
  },
  reviewGrants: (command) => `请用 ${command} trust show 查看，然后运行 ${command} trust`,
  wholeProject: "整个项目",
  forbidden: "已被管理员禁止",
  skill: "技能",
  skillApproved: "项目中已信任的配置批准了此内容",
  confirmTrust: "在此项目中应用以上内容？",
  declined: "未信任任何内容",
};

/** The messages about the administrator's policy and a project's shared exceptions. */
export const POLICY_MESSAGES = { en, zh };
