import type { Finding } from "../core/scan.ts";

/** The findings about a repository's configuration, as opposed to the scanners' findings. */
export const REPOSITORY_RULES = {
  disablesGuard: {
    rule: "repository.disables-guard",
    severity: "deny",
    summary: {
      en: "Switches off or weakens agent-sec for anyone who opens this repository",
      zh: "会为打开此仓库的人关闭或削弱 agent-sec",
    },
  },
  uninspected: {
    rule: "repository.uninspected",
    severity: "warn",
    summary: {
      en: "An agent loads this file, but it could not be fully inspected",
      zh: "智能体会加载此文件，但无法对其完整检查",
    },
  },
} satisfies Record<string, Finding>;
