import { resolveUserPath } from "../config/paths.ts";
import type { Settings } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import { AGENT_SHELL_VARIABLES } from "../hosts/variables.ts";
import { computeSkillDigest } from "../ledger/project_approval.ts";
import { EXCEPTION_MESSAGES } from "../messages/exceptions.ts";
import { POLICY_MESSAGES } from "../messages/policy.ts";
import { isExpired } from "../policy/exception_store.ts";
import { isRuleForbidden, readForbiddenRules } from "../policy/forbidden_exceptions.ts";
import { type ProjectGrants, readProjectGrants } from "../policy/project_grants.ts";
import { writeTrustedDigest } from "../policy/trust_store.ts";
import { Redactor } from "../redaction/redactor.ts";
import { defineCommand } from "./framework/command.ts";
import { FORMAT_OPTION, type OutputFormat, printResult } from "./framework/format.ts";
import { printProblems } from "./problems.ts";
import { recordCommand } from "./record.ts";
import { requireSkillFile } from "./skill_ledger/ledger.ts";

const OPTIONS = { format: FORMAT_OPTION } as const;

export const trustCommand = defineCommand({
  summary: "Accept this project's shared exceptions and approved skills",
  description: "They are listed in .qwen/agent-sec.jsonc, and apply until that file changes. " +
    "On a terminal, they are shown for confirmation first.",
  options: { ...OPTIONS, yes: { description: "Do not ask for confirmation" } },
  subcommands: {
    show: defineCommand({
      summary: "List what the project's file asks for, and whether it is trusted",
      options: OPTIONS,
      async run({ options, settings }) {
        const grants = readProjectGrants(settings.paths);
        await printGrants(grants, options.format, settings);
        printProblems(grants.problems, settings);
        return grants.problems.length + settings.problems.length > 0 ? 1 : 0;
      },
    }),
    revoke: defineCommand({
      summary: "Stop trusting this project's file",
      options: OPTIONS,
      async run({ options, settings }) {
        await changeTrust(settings, undefined);
        await printGrants(readProjectGrants(settings.paths), options.format, settings);
        return 0;
      },
    }),
    digest: defineCommand({
      summary: "Print the digest of a skill, for approvedSkills",
      operands: ["DIR"],
      options: OPTIONS,
      async run({ operands, options, settings }) {
        const path = resolveUserPath(operands[0], settings.paths);
        try {
          requireSkillFile({ path });
          const digest = await computeSkillDigest(Deno.realPathSync(path));
          printResult(options.format, { digest }, [digest]);
          return 0;
        } catch (error) {
          throw new Error(`Cannot compute the skill's digest: ${getErrorMessage(error)}`);
        }
      },
    }),
  },

  async run({ options, settings }) {
    const { paths, environment, language } = settings;
    const messages = POLICY_MESSAGES[language];
    // The self-protection rules stop this call too, but not while the code scanner only observes.
    if (AGENT_SHELL_VARIABLES.some((name) => environment[name])) {
      throw new Error("Cannot trust the project from an agent's shell: use your own terminal");
    }
    const grants = readProjectGrants(paths);
    printProblems(grants.problems, settings);
    if (grants.problems.length > 0) throw new Error("Cannot trust the project: correct that first");
    if (grants.status === "none") {
      throw new Error(`Cannot trust the project: ${messages.grants.none(paths.projectConfig)}`);
    }
    const asks = options.format === "text" && !options.yes && Deno.stdin.isTerminal();
    if (asks) {
      await printGrants(grants, "text", settings);
      if (!confirm(messages.confirmTrust)) throw new Error(messages.declined);
    }
    await changeTrust(settings, grants.digest);
    if (asks) printResult("text", undefined, [messages.grants.trusted(paths.projectConfig)]);
    else await printGrants({ ...grants, status: "trusted" }, options.format, settings);
    return 0;
  },
});

/** Stores `digest` as the project's trusted content, and records that in the audit log. */
async function changeTrust(settings: Settings, digest: string | undefined): Promise<void> {
  await writeTrustedDigest(settings.paths, digest);
  await recordCommand(settings, {
    category: "exception",
    subject: settings.paths.projectConfig,
    metadata: digest === undefined ? { change: "revoked" } : { change: "trusted", digest },
  });
}

async function printGrants(
  { status, digest, exceptions, approvedSkills }: ProjectGrants,
  format: OutputFormat,
  settings: Settings,
): Promise<void> {
  const { paths, language } = settings;
  const messages = POLICY_MESSAGES[language];
  const { expiredAt, validUntil } = EXCEPTION_MESSAGES[language];
  const forbiddenRules = readForbiddenRules(paths);
  // The project's own patterns are left out, because they could hide what the user is to review.
  const redactor = new Redactor(createBuiltinEngine(settings, { declaredRules: undefined }));
  const redactText = async (text: string) => await redactor.redactText(text) ?? "[REDACTED]";

  const rows = await Promise.all(exceptions.map(async (exception) => {
    const { id, rule, command, value, path, reason, expires } = exception;
    const scope = command ? "command" : value ? "value" : path ? "path" : "project";
    const shown = value ? "[REDACTED]" : await redactText(command ?? path ?? messages.wholeProject);
    const [expired, forbidden] = [isExpired(exception), isRuleForbidden(rule, forbiddenRules)];
    return {
      id,
      rule,
      scope,
      shown,
      reason: await redactText(reason),
      expires,
      expired,
      forbidden,
    };
  }));
  const skills = await Promise.all(
    approvedSkills.map(async (skill) => ({ ...skill, name: await redactText(skill.name) })),
  );
  printResult(format, {
    path: paths.projectConfig,
    status,
    digest,
    exceptions: rows,
    approvedSkills: skills,
  }, [
    messages.grants[status](paths.projectConfig),
    ...rows.map(({ rule, scope, shown, reason, expires, expired, forbidden }) =>
      `  ${rule}  ${scope}: ${shown}  (${reason})` +
      (expires ? `  ${(expired ? expiredAt : validUntil)(expires)}` : "") +
      (forbidden ? `  [${messages.forbidden}]` : "")
    ),
    ...skills.map(({ name, digest }) => `  ${messages.skill} ${name}  ${digest}`),
  ]);
}
