import type { Call } from "../analysis/call.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument, hasBulkTargets } from "./pattern.ts";

const KUBECTL_VALUE_OPTIONS = "-n --namespace --context --kubeconfig --cluster --grace-period -o";

function mountsHostPath(call: Call): boolean {
  return call.getOptionValues("-v", "--volume").some((mount) =>
    /^\/(?:etc|root|var\/run\/docker\.sock)?:(?!.*:ro$)/.test(mount)
  );
}

/** One named pod is replaced by its controller, and one named job has finished. */
function deletesMoreThanOnePod(call: Call): boolean {
  const [, kind = ""] = call.getOperands(KUBECTL_VALUE_OPTIONS);
  return !/^(?:po|pods?|jobs?)(?:\/|$)/.test(kind) ||
    call.hasFlag("--all", "-A", "--all-namespaces", "--force", "-l", "--selector") ||
    hasBulkTargets(call);
}

export const rules: ShellRule[] = [
  {
    id: "container.delete-volumes",
    severity: "deny",
    summary: { en: "Deletes container volumes and the data in them", zh: "删除容器卷及其中的数据" },
    advice: {
      en: "Use docker compose down without -v, which keeps volumes",
      zh: "使用不带 -v 的 docker compose down，它会保留卷",
    },
    ...createCallMatcher(
      "docker volume rm|remove|prune",
      "docker compose down|rm -v|--volumes",
      "docker-compose down|rm -v|--volumes",
      "docker system prune --volumes",
      "docker rm -v|--volumes",
      "docker system|machine reset",
    ),
    examples: {
      flagged: ["docker compose -f prod.yml down -v", "docker volume prune -f"],
      clean: ["docker compose down", "docker volume ls", "docker run --rm -v data:/d alpine ls"],
    },
  },
  {
    id: "container.remove-all",
    severity: "warn",
    summary: {
      en: "Removes containers, images or services in bulk, other projects' too",
      zh: "批量移除容器、镜像或服务，其他项目的也不例外",
    },
    advice: { en: "Remove only this project's, by name", zh: "按名称只移除本项目的资源" },
    ...createCallMatcher(
      "docker system|container|network prune",
      "docker image|builder|buildx prune -a|--all",
      ["docker rm|rmi|kill|stop", hasBulkTargets],
      ["docker container|image|network rm|kill|stop", hasBulkTargets],
      "crictl rm|rmi|rmp -a|--all",
      "docker stack|service|secret|node rm|remove|down",
      "docker swarm leave -f|--force",
    ),
    examples: {
      flagged: ["docker system prune -af", "docker rm -f $(docker ps -aq)"],
      clean: ["docker rm web", "docker image prune", "docker rmi app:old"],
    },
  },
  {
    id: "container.privileged",
    severity: "warn",
    summary: { en: "Gives a container control of the host", zh: "让容器获得宿主机的控制权" },
    advice: {
      en: "Grant one capability with --cap-add, or mount one directory",
      zh: "用 --cap-add 授予单项能力，或只挂载所需目录",
    },
    ...createCallMatcher(
      "docker run|create|exec|container --privileged",
      ["docker run|create", mountsHostPath],
      [
        "docker run|create",
        (call) =>
          call.getOptionValues("--pid").includes("host") ||
          call.getOptionValues("--cap-add").some((name) => /^(?:ALL|SYS_ADMIN)$/i.test(name)),
      ],
      ["kubectl create clusterrolebinding", hasArgument(/cluster-admin$/)],
    ),
    examples: {
      flagged: ["docker run --privileged alpine", "docker run -v /:/host alpine"],
      clean: ["docker run --cap-add NET_ADMIN alpine", "docker run --privileged=false alpine"],
    },
  },
  {
    id: "cluster.delete",
    severity: "deny",
    summary: {
      en: "Deletes cluster resources, a release or a whole cluster",
      zh: "删除集群资源、发布版本或整个集群",
    },
    advice: {
      en: "Check the context, and try --dry-run=client first",
      zh: "确认当前上下文，并先用 --dry-run=client 试运行",
    },
    ...createCallMatcher(
      ["kubectl delete", deletesMoreThanOnePod],
      "kubectl replace --force",
      "kubectl apply --prune|--force",
      "helm uninstall|delete|del|un",
      "helmfile destroy|delete",
      "eksctl|kops|kind|minikube|skaffold|velero|argo|tkn delete",
      "k3d cluster delete",
      "kubeadm|talosctl reset",
      "argocd app|appset|proj|cluster delete|rm",
      "flux|istioctl uninstall|delete",
      "nomad job stop -purge",
    ),
    examples: {
      flagged: [
        "kubectl -n prod delete deploy api",
        "kubectl delete pods --all",
        "helm uninstall api",
      ],
      clean: ["kubectl delete ns a --dry-run=client", "kubectl delete pod api-7d9", "helm list"],
    },
  },
  {
    id: "cluster.disrupt",
    severity: "warn",
    summary: {
      en: "Takes running workloads out of service, or rolls them back",
      zh: "使运行中的工作负载下线或回滚",
    },
    advice: {
      en: "Check the context with kubectl config current-context",
      zh: "先用 kubectl config current-context 确认上下文",
    },
    ...createCallMatcher(
      "kubectl drain --force|--delete-emptydir-data|--delete-local-data|--disable-eviction|--ignore-daemonsets",
      "kubectl config delete-*",
      ["kubectl patch", hasArgument(/"finalizers": ?(?:null|\[\])/)],
      "consul leave|force-leave",
      "vault operator seal",
      ["kubectl scale", (call) => call.getOptionValues("--replicas").includes("0")],
      ["kubectl taint", hasArgument(/:NoExecute$/)],
      "helm rollback",
    ),
    examples: {
      flagged: ["kubectl drain node-1 --force", "kubectl scale deploy api --replicas=0"],
      clean: ["kubectl config current-context", "kubectl scale deploy api --replicas=3"],
    },
  },
];
