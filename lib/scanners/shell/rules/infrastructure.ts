import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

const TERRAFORM = "terraform|terragrunt";
const REVIEW_PLAN_ADVICE = {
  en: "Show the user terraform plan, or the tool's own preview, first",
  zh: "先把 terraform plan 或相应工具的预览结果给用户看",
};

export const rules: ShellRule[] = [
  {
    id: "infrastructure.destroy",
    severity: "deny",
    summary: { en: "Tears down provisioned infrastructure", zh: "拆除已部署的基础设施" },
    advice: REVIEW_PLAN_ADVICE,
    ...createCallMatcher(
      `${TERRAFORM}|cdk|aws-cdk|cdktf|pulumi destroy !--preview-only`,
      `${TERRAFORM} apply -destroy|--destroy`,
      "terragrunt run-all|run destroy",
      "pulumi down",
      "serverless|sls|sst remove",
      "sam|amplify delete",
      "copilot app|env|svc delete",
      "azd down",
      "eb terminate",
      "aws-nuke|cloud-nuke",
    ),
    examples: {
      flagged: ["terraform destroy", "tofu -chdir=prod apply -destroy", "npx cdk destroy --all"],
      clean: ["terraform plan -destroy", "pulumi destroy --preview-only"],
    },
  },
  {
    id: "infrastructure.unreviewed-apply",
    severity: "warn",
    summary: {
      en: "Changes infrastructure without anyone seeing the plan",
      zh: "在无人审阅计划的情况下更改基础设施",
    },
    advice: REVIEW_PLAN_ADVICE,
    ...createCallMatcher(
      `${TERRAFORM} apply -auto-approve|--auto-approve`,
      [`${TERRAFORM} apply`, ({ stdin }) => stdin !== undefined],
      "terragrunt run-all|run apply",
      "pulumi up|update -y|--yes|-f|--skip-preview",
    ),
    examples: {
      flagged: ["terraform apply -auto-approve", "pulumi up --yes"],
      clean: ["terraform plan -out=plan", "terraform apply plan"],
    },
  },
  {
    id: "infrastructure.alter-state",
    severity: "warn",
    summary: {
      en: "Edits or deletes the record of what is deployed",
      zh: "修改或删除部署状态记录",
    },
    advice: {
      en: "Save it first: terraform state pull > state.bak",
      zh: "先保存：terraform state pull > state.bak",
    },
    ...createCallMatcher(
      `${TERRAFORM} state rm|mv|push|replace-provider`,
      `${TERRAFORM} workspace delete`,
      `${TERRAFORM} force-unlock|taint`,
      "pulumi stack|state rm|delete",
    ),
    examples: {
      flagged: ["terraform state rm aws_db_instance.main", "pulumi stack rm prod"],
      clean: ["terraform state pull > state.bak", "terraform state list"],
    },
  },
  {
    id: "infrastructure.delete-backups",
    severity: "deny",
    summary: { en: "Deletes backups, or secrets kept in a vault", zh: "删除备份或保管库中的机密" },
    advice: {
      en: "List what would go, and let the user confirm",
      zh: "先列出将被删除的内容，并请用户确认",
    },
    ...createCallMatcher(
      "restic forget|prune !-n",
      "borg delete|prune !-n",
      "vault delete",
      "vault kv|secrets|auth|policy|lease delete|destroy|disable|revoke",
      "vault kv metadata delete",
      "op item|vault|document delete",
      "doppler secrets|projects|configs delete",
      ["ansible", hasArgument(/\bstate=absent\b/)],
    ),
    examples: {
      flagged: ["restic forget --keep-last 1 --prune", "vault kv destroy -versions=1 app"],
      clean: ["restic snapshots", "vault kv list app"],
    },
  },
];
