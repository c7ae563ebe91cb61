import { type Call, isFlag } from "../analysis/call.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument, lacksArgument } from "./pattern.ts";

const OTHER_VERB =
  /^(?:list|describe|show|get|create|deploy|update|wait|ls|cp|ssh|logs|call)(?:-|$)/;
/** Resources and verbs whose deletion loses no data. */
const LOW_IMPACT_TARGET =
  /^(?:delete-(?:message|message-batch|tags)|config|configurations|extension|components|alias)$/;

/** Options that may precede the verb. */
const GLOBAL_OPTION =
  /^--?(?:profile|region|endpoint(?:-url)?|output|query|project|account|zone|configuration|subscription|context|format|verbosity|o)$/;

/**
 * Returns a predicate for calls whose verb matches `verbs`. The resource's name may follow the
 * verb.
 */
function hasVerb(verbs: RegExp): (call: Call) => boolean {
  return ({ args }) => {
    const words: string[] = [];
    for (let index = 0; index < args.length; index++) {
      if (!isFlag(args[index])) words.push(args[index]);
      else if (GLOBAL_OPTION.test(args[index])) index++;
      else if (words.length > 1) break;
    }
    const verb = words.find((word, index) =>
      verbs.test(word) || (index > 0 && OTHER_VERB.test(word))
    );
    return verb !== undefined && verbs.test(verb) && !LOW_IMPACT_TARGET.test(words[0]) &&
      !LOW_IMPACT_TARGET.test(verb);
  };
}

function exposesSensitivePort(call: Call): boolean {
  const line = call.args.join(" ");
  return line.includes("0.0.0.0/0") &&
    /[ =:](?:22|3306|3389|5432|6379|27017|all|-1|0-65535)(?: |$)/.test(line);
}

export const rules: ShellRule[] = [
  {
    id: "cloud.delete-resource",
    severity: "deny",
    summary: { en: "Deletes or terminates a cloud resource", zh: "删除或终止云资源" },
    advice: {
      en: "Describe the resource, and let the user confirm",
      zh: "先查看该资源的详情，并请用户确认",
    },
    ...createCallMatcher(
      [
        "aws|awslocal",
        hasVerb(
          /^(?:(?:batch-|admin-|force-)?delete|terminate|purge|deregister)(?:-|$)|^(?:schedule-key-deletion|close-account|release-address|disable-key|stop-logging)$/,
        ),
      ],
      [
        "gcloud|az|doctl|oci|hcloud|linode-cli|scw|vultr-cli|openstack|ibmcloud|civo|yc",
        hasVerb(/^(?:delete|destroy|purge|terminate|delete-batch|bulk-delete)$|^\w+-delete$/),
      ],
      [
        "aliyun|tccli|ve",
        hasVerb(/^(?:Delete|Release|Terminate|Destroy|Drop|Flush|ReInit)[A-Z]|^DELETE$/),
      ],
      "bq rm",
      ["aws route53 change-resource-record-sets", hasArgument(/"DELETE"/)],
      "gcloud services disable",
      ["az deployment", (call) => call.getOptionValues("--mode").includes("Complete")],
    ),
    examples: {
      flagged: [
        "aws --profile prod ec2 terminate-instances --instance-ids i-1",
        "gcloud sql instances delete main",
        "az group delete -n prod",
        "aliyun ecs DeleteInstance --InstanceId i-1",
      ],
      clean: [
        "aws ec2 describe-instances",
        "aws ec2 terminate-instances --dry-run --instance-ids i-1",
        "aws sqs delete-message --receipt-handle h",
        "aliyun ecs DescribeInstances",
        "aliyun rds DeleteDBInstance help",
      ],
    },
  },
  {
    id: "cloud.delete-storage",
    severity: "deny",
    summary: { en: "Deletes a bucket, or many objects in one", zh: "删除存储桶或其中的大量对象" },
    advice: { en: "Preview it first, such as with --dryrun", zh: "先预览，例如加上 --dryrun" },
    ...createCallMatcher(
      "aws s3 rb",
      "aws s3 rm --recursive",
      "az storage remove",
      "b2 delete-bucket|rm",
      "aws s3 sync --delete",
      "gsutil|s3cmd|mc|ossutil|ossutil64|coscli rb",
      "gsutil|s3cmd|mc|ossutil|ossutil64|obsutil|coscli rm|del -r|-R|--recursive|-b|--bucket|-a",
      ["gsutil rm", hasArgument(/\*/)],
      "gsutil rsync -d !-n",
      "s3cmd|ossutil|azcopy sync --delete-removed|--delete|--delete-destination",
      "mc mirror --remove",
      "gcloud storage rm -r|-R|--recursive",
      ["gcloud storage rm", hasArgument(/\*/)],
      "gcloud storage rsync --delete-unmatched-destination-objects",
      "aliyun oss rm -r|--recursive|-b|--bucket",
      "azcopy rm|remove",
      "rclone purge|delete|cleanup !-n",
      ["rclone sync !-n|-i|--interactive", lacksArgument(/^--backup-dir/)],
    ),
    examples: {
      flagged: [
        "aws s3 rm s3://data --recursive",
        "gsutil -m rm -r gs://data",
        "ossutil rm -rf oss://data",
      ],
      clean: ["aws s3 rm s3://data --recursive --dryrun", "aws s3 sync dist s3://site"],
    },
  },
  {
    id: "cloud.expose",
    severity: "warn",
    summary: {
      en: "Opens a bucket, a database or a login port to everyone, or grants full control",
      zh: "向所有人开放存储桶、数据库或登录端口，或授予完全控制权",
    },
    advice: {
      en: "Grant access to one account or address range",
      zh: "只向特定账号或地址范围授权",
    },
    ...createCallMatcher(
      ["aws s3api put-bucket-acl", hasArgument(/public-read/)],
      ["aws iam attach-*", hasArgument(/\/AdministratorAccess$/)],
      ["gcloud ... add-iam-policy-binding", hasArgument(/allUsers$|roles\/owner$/)],
      ["gsutil iam|acl ch", hasArgument(/^allUsers/i)],
      ["aws ec2 authorize-security-group-ingress", exposesSensitivePort],
      ["gcloud compute firewall-rules create|update", exposesSensitivePort],
    ),
    examples: {
      flagged: [
        "aws s3api put-bucket-acl --bucket data --acl public-read",
        "aws ec2 authorize-security-group-ingress --port 22 --cidr 0.0.0.0/0",
      ],
      clean: ["aws ec2 authorize-security-group-ingress --port 443 --cidr 0.0.0.0/0"],
    },
  },
];
