import type { ShellRule } from "../types.ts";
import { usesDeleteMethod } from "./destinations.ts";
import { createCallMatcher, hasArgument } from "./pattern.ts";

const CONFIRM_ADVICE = {
  en: "Show the user what would go, and let them confirm",
  zh: "先告知用户将被删除的内容，并请其确认",
};

/** Matches the API path of one comment, reaction or label assignment. */
const MINOR_RESOURCE = /\/(?:comments|notes|reactions|issues\/\d+\/labels)\/[^/]+$/;

export const rules: ShellRule[] = [
  {
    id: "hosting.delete",
    severity: "deny",
    summary: {
      en: "Deletes a hosted app, database, domain or secret",
      zh: "删除托管的应用、数据库、域名或机密",
    },
    advice: CONFIRM_ADVICE,
    ...createCallMatcher(
      "heroku destroy|*:destroy|*:delete|*:remove|*:unset|*:reset|*:clear|*:revoke|*:detach|*:restore",
      "fly destroy",
      "fly * destroy|delete|remove|rm|unset|release|detach",
      "vercel|vc rm|remove",
      "vercel|vc * rm|remove",
      "netlify|ntl *:delete|*:unset",
      "firebase *:delete|*:remove|*:destroy|*:disable",
      "wrangler delete",
      "wrangler d1|kv|r2|pages|secret|queues|vectorize|kv:* ... delete",
      "railway down|delete",
      "railway * delete",
      "supabase projects|branches|functions|secrets|storage delete|unset|rm",
      "supabase stop --no-backup",
      "pscale|neonctl|neon|turso|atlas|render|upstash * delete|destroy",
      "dokku *:destroy",
      "kamal remove",
      "databricks|stripe|sentry-cli|koyeb|fastly|auth0|datadog-ci * delete|rm",
    ),
    examples: {
      flagged: [
        "heroku pg:reset DATABASE",
        "fly apps destroy api",
        "vercel env rm KEY",
        "npx wrangler r2 bucket delete media",
        "firebase firestore:delete --all-collections",
      ],
      clean: ["heroku logs", "fly deploy", "vercel env ls", "wrangler deploy"],
    },
  },
  {
    id: "hosting.disrupt",
    severity: "warn",
    summary: {
      en: "Takes a hosted app out of service, or takes away its credentials or rights",
      zh: "使托管应用下线，或收回其凭据、权限",
    },
    advice: { en: "Ask the user first", zh: "先询问用户" },
    ...createCallMatcher(
      "heroku ps:stop|ps:kill|maintenance:on|*:rotate|apps:leave|*:disable",
      ["heroku ps:scale|scale", hasArgument(/=0$/)],
      "fly scale count 0",
      "aws ec2|rds stop-instances|stop-db-*|reboot-*|revoke-security-group-*",
      "aws iam detach-*|remove-*|deactivate-*",
      "gcloud compute instances stop|reset",
      "gcloud ... remove-iam-policy-binding",
      "az vm|aks|webapp stop|deallocate",
      "aliyun ecs stopinstance*",
    ),
    examples: { flagged: ["heroku ps:scale web=0"], clean: ["heroku ps:scale web=2"] },
  },
  {
    id: "forge.delete",
    severity: "deny",
    summary: {
      en: "Deletes a repository, release, secret or other data on GitHub or GitLab",
      zh: "删除 GitHub 或 GitLab 上的仓库、发布、机密或其他数据",
    },
    advice: CONFIRM_ADVICE,
    ...createCallMatcher(
      "gh|glab repo|release|secret|variable|issue|run|gist|project|ssh-key|gpg-key delete|delete-asset|remove",
      "gh repo deploy-key delete",
      "gh repo sync --force",
      ["gh|glab api", (call) => usesDeleteMethod(call) && !hasArgument(MINOR_RESOURCE)(call)],
    ),
    examples: {
      flagged: ["gh repo delete me/app --yes", "gh api -X DELETE repos/me/app"],
      clean: ["gh repo view", "gh cache delete --all", "gh pr merge --delete-branch"],
    },
  },
  {
    id: "forge.change-repository",
    severity: "warn",
    summary: {
      en: "Changes where a repository is, or who can see or write to it",
      zh: "更改仓库的位置、可见性或可写性",
    },
    advice: { en: "Ask the user first", zh: "先询问用户" },
    ...createCallMatcher(
      "gh repo edit --visibility",
      "gh repo create --public --push",
      "gh repo archive|rename",
      "glab repo transfer",
    ),
    examples: {
      flagged: [
        "gh repo edit --visibility public",
        "gh repo archive",
        "gh repo create app --public --source . --push",
      ],
      clean: ["gh repo edit --description hello"],
    },
  },
];
