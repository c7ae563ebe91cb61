export const CLI_PROGRAM = "agent-sec-cli";
