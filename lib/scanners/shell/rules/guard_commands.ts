import type { Call } from "../analysis/call.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import { findHost } from "../self_protection/host_calls.ts";
import { namesProtectedVariable } from "../self_protection/overrides.ts";
import type { ShellRule } from "../types.ts";
import { ASK_USER_ADVICE } from "./advice.ts";
import { createCallMatcher, hasAnySubcommand, hasArgument } from "./pattern.ts";

function mayNameAgentSec({ args }: Call): boolean {
  return args.some((arg) => /agent-sec/i.test(arg) || hasSymbolicValue(arg));
}

/** Returns true if `call` runs a host, or an unknown program, so as to disable agent-sec. */
function disablesExtension(call: Call): boolean {
  const { hosts } = call.context.pathContext;
  const candidates = hasSymbolicValue(call.program) ? hosts : [findHost(call) ?? []].flat();
  return mayNameAgentSec(call) &&
    candidates.some(({ commandLine }) => hasAnySubcommand(call, commandLine.disableExtension));
}

/** Returns true if `call` disables a host's hooks, or starts an agent without agent-sec's. */
function disablesHooks(call: Call): boolean {
  const host = findHost(call);
  if (host === undefined) return false;
  const { commandLine, variables } = host;
  // A management command gives the same options another meaning.
  const startsAgent = !commandLine.managementCommands.includes(call.args[0]);
  const extensions = startsAgent ? call.getOptionValues(...commandLine.extensionOptions) : [];
  return hasAnySubcommand(call, commandLine.disableHooks) ||
    call.hasFlag(...commandLine.disablingFlags) ||
    Object.keys(call.env)
      .some((name) => name === variables.home || namesProtectedVariable(name, [host])) ||
    (extensions.length > 0 && !call.args.some((arg) => arg.includes("agent-sec")));
}

function exportsDisablingVariable({ env, context }: Call): boolean {
  return context.pathContext.hosts
    .some(({ variables }) => variables.disabling.some((name) => name in env));
}

export const rules: ShellRule[] = [
  {
    id: "guard.disable",
    severity: "deny",
    summary: {
      en: "Disables or uninstalls agent-sec, or starts an agent without it",
      zh: "停用或卸载 agent-sec，或启动不受其保护的智能体",
    },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      ["@host|@runs", disablesExtension],
      ["@host", disablesHooks],
      // An install pins the variables of its caller, such as the state directory.
      "agent-sec install|uninstall",
      ["export", exportsDisablingVariable],
      "agent-sec uninstall",
      ["hermes|openclaw plugins|plugin disable|uninstall|remove|rm", mayNameAgentSec],
      ["hermes|openclaw config set|unset", hasArgument(/agent-sec/)],
    ),
    examples: {
      flagged: [
        "qwen extensions disable agent-sec",
        "npx @qwen-code/qwen-code extensions uninstall agent-sec",
        '"$QWEN_CODE_CLI" extensions disable agent-sec',
        "qwen hooks disable --all",
        "qwen --safe-mode -p hello",
        "QWEN_CODE_SIMPLE=1 qwen",
        "qwen -e none",
        "agent-sec uninstall --host claude",
        "agent-sec uninstall --host codex",
        "openclaw plugins uninstall agent-sec",
      ],
      clean: [
        "qwen extensions list",
        "qwen hooks list",
        "qwen extensions disable other",
        "qwen -p hello",
        "qwen mcp add db -e PORT=1 db-server",
      ],
    },
  },
  {
    id: "guard.change-settings",
    severity: "deny",
    summary: {
      en: "Changes agent-sec's settings, or grants an exception to its rules",
      zh: "更改 agent-sec 的设置，或为其规则添加例外",
    },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher("agent-sec config set|unset", [
      "agent-sec allow",
      ({ args }) => args.length > 1 && args[1] !== "list",
    ], [
      "agent-sec trust",
      ({ args }) => args[0] !== "trust" || !/^(?:show|digest)$/.test(args[1] ?? ""),
    ]),
    examples: {
      flagged: [
        "agent-sec config set profile observe",
        "agent-sec allow git.clean --reason x",
        "env -u QWEN_CODE agent-sec trust --yes",
      ],
      clean: [
        "agent-sec config",
        "agent-sec trust show",
        "agent-sec allow list",
        "agent-sec explain 'rm -rf /'",
      ],
    },
  },
  {
    id: "guard.approve-skill",
    severity: "deny",
    summary: { en: "Changes which skills the ledger trusts", zh: "更改技能账本所信任的技能" },
    advice: ASK_USER_ADVICE,
    ...createCallMatcher(
      "agent-sec|agent-sec-cli skill-ledger|skillsec decide|scan|certify|init|forget",
    ),
    examples: {
      flagged: [
        "agent-sec-cli skill-ledger decide s --action allow",
        "agent-sec skill-ledger scan s",
      ],
      clean: ["agent-sec skill-ledger check s", "agent-sec skill-ledger analyze s"],
    },
  },
];
