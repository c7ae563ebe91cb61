// Summaries of the findings that agent-sec-cli reports.

const en = {
  sensitiveFinding: "Reported by agent-sec-cli",
  promptFinding: (threatType: string, riskLevel: string, confidence: string) =>
    `agent-sec-cli reports ${threatType}, risk ${riskLevel}, confidence ${confidence}`,
};

const zh: typeof en = {
  sensitiveFinding: "由 agent-sec-cli 报告",
  promptFinding: (threatType, riskLevel, confidence) =>
    `agent-sec-cli 报告 ${threatType}，风险 ${riskLevel}，置信度 ${confidence}`,
};

export const CLI_ENGINE_MESSAGES = { en, zh };
