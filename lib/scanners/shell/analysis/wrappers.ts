import { type Call, type ExecutionTarget, isFlag, takesNextArgument } from "./call.ts";

/** A command that another one starts, as an argument list or as a shell script. */
export interface ChildCommand {
  argv?: readonly string[];
  script?: string;
  env?: Record<string, string>;
  cwd?: string;
  target?: ExecutionTarget;
  /** The language of the interpreter that runs the file `argv[0]`. */
  interpreterLanguage?: string;
}

interface Wrapper {
  /** Options that take a value. */
  valueOptions?: string;
  /** The number of operands before the command, such as a duration or a host. */
  leadingOperandCount?: number;
  /** Options whose value is a script. */
  scriptOptions?: string;
  /** Options that are followed by the command. */
  commandOptions?: string;
  /** Options with which nothing is run. */
  literal?: string;
  /** Options whose value is the command's working directory. */
  directory?: string;
  /** True if the remaining arguments are joined and passed to a shell. */
  joinsArguments?: boolean;
  target?: ExecutionTarget;
}

const CONTAINER_OPTIONS = "-e --env --env-file -u --user -w --workdir -v --volume -p --publish " +
  "--name --network --net --entrypoint --mount --platform -l --label -m --memory --cpus --link " +
  "--add-host --cap-add --cap-drop --device --restart -h --hostname --gpus --index --pull";
const COMPOSE_OPTIONS = "-f --file --project-name --profile --project-directory";
const IN_CONTAINER: Wrapper = {
  valueOptions: `${CONTAINER_OPTIONS} ${COMPOSE_OPTIONS} --context -H`,
  leadingOperandCount: 1,
  target: "remote",
};
const PACKAGE_RUNNER: Wrapper = {
  valueOptions:
    "-p --package --from --with --python --project --directory --env-file --extra --group " +
    "-n --name --prefix -w --workspace --filter -F -C --dir --cwd --spec -e --environment -s",
  scriptOptions: "--call -c",
};
const SWITCH_USER: Wrapper = {
  valueOptions: "-u -g -s",
  scriptOptions: "-c --command",
  leadingOperandCount: 1,
};

/** Each key lists wrappers, separated by commas: a program and any subcommands. */
const WRAPPER_TABLE: Record<string, Wrapper> = {
  "sudo,doas,pkexec,run0": {
    valueOptions: "-u -g -h -p -C -D -R -T -U -r -t --user --group --chdir",
    literal: "-l -e --list",
    directory: "-D --chdir",
  },
  "env": {
    valueOptions: "-u -C -P --unset --chdir",
    scriptOptions: "-S --split-string",
    directory: "-C --chdir",
  },
  "command": { literal: "-v -V" },
  "builtin,nohup,setsid,busybox,toybox,unbuffer,chronic,caffeinate,fakeroot,noglob,nocorrect": {},
  "rtk,rtk proxy,torsocks,winpty,cross-env,shx,corepack,eatmydata,microk8s,k3s,spring,wsl": {},
  "valgrind,arch,xcrun,catchsegv,numactl,prlimit,entr,spawn,ifne,daemonize,tsocks": {},
  "hyperfine,concurrently,watchexec": {
    valueOptions: "-w -r -e -n -c -p --warmup --runs --prepare",
    joinsArguments: true,
  },
  "nodemon,nix develop,nix shell": {
    scriptOptions: "-x --exec",
    leadingOperandCount: Infinity,
    commandOptions: "-c --command",
  },
  "setpriv": { valueOptions: "--reuid --regid --groups" },
  "exec": { valueOptions: "-a" },
  "time,gtime": { valueOptions: "-f -o --format --output" },
  "nice,ionice,stdbuf": { valueOptions: "-n -c -i -o -e --adjustment --class" },
  "timeout,gtimeout": { valueOptions: "-s -k --signal --kill-after", leadingOperandCount: 1 },
  "chroot,taskset,chrt,gosu,su-exec,direnv exec,faketime": { leadingOperandCount: 1 },
  "strace,ltrace": { valueOptions: "-o -e -p -s -u -E" },
  "proxychains,proxychains4,sshpass": { valueOptions: "-f -p -d" },
  "nsenter,unshare,systemd-run,firejail,xvfb-run": { valueOptions: "-t --target --unit" },
  "dotenv,dotenv run,dotenvx run,env-cmd": { valueOptions: "-e -f -v -c" },
  "flock": {
    valueOptions: "-w -E --timeout",
    scriptOptions: "-c --command",
    leadingOperandCount: 1,
  },
  "su,runuser,sg": SWITCH_USER,
  "script,nix-shell": { scriptOptions: "-c --command --run", leadingOperandCount: Infinity },
  "watch": { valueOptions: "-n --interval", joinsArguments: true },
  "tmux new,tmux new-session,tmux new-window,tmux send-keys": {
    valueOptions: "-s -n -t -c",
    joinsArguments: true,
  },
  "screen": { valueOptions: "-S" },
  "ssh": {
    valueOptions: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w",
    leadingOperandCount: 1,
    joinsArguments: true,
    target: "remote",
  },
  "vagrant ssh,fly ssh console,gcloud compute ssh": {
    scriptOptions: "-c -C --command",
    leadingOperandCount: Infinity,
    target: "remote",
  },
  "heroku run,adb shell,kamal app exec,minikube ssh,colima ssh": {
    valueOptions: "-a --app -r -s",
    joinsArguments: true,
    target: "remote",
  },
  "docker exec,docker container exec,docker compose exec,docker compose run": IN_CONTAINER,
  "docker-compose exec,docker-compose run,lxc exec": IN_CONTAINER,
  "docker run,docker container run": { ...IN_CONTAINER, target: "sandbox" },
  "kubectl exec": {
    valueOptions: "-n --namespace -c --container --context",
    leadingOperandCount: 1,
    target: "remote",
  },
  "npx,pnpx,bunx,uvx,npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x": PACKAGE_RUNNER,
  "uv run,uv tool run,poetry run,pipenv run,pipx run,pdm run,hatch run,rye run": PACKAGE_RUNNER,
  "conda run,mamba run,micromamba run,pixi run,railway run,doppler run,op run": PACKAGE_RUNNER,
  "volta run,infisical run,fnm exec,nvm exec,stack exec,cabal exec,opam exec": PACKAGE_RUNNER,
  "bundle exec,composer exec,rbenv exec,pyenv exec,asdf exec,devbox run,sail,ddev": {},
  "mise exec,mise x,aws-vault exec": { leadingOperandCount: 1 },
  "pnpm,yarn,bun": PACKAGE_RUNNER,
  "git submodule foreach": { joinsArguments: true },
  "git bisect run": {},
  "ansible": { scriptOptions: "-a --args", leadingOperandCount: Infinity, target: "remote" },
  "git rebase,git difftool": { scriptOptions: "-x --exec --extcmd", leadingOperandCount: Infinity },
};

/** A package manager's own subcommands that share their name with a program. */
const OWN_SUBCOMMAND = /^(?:rm|unlink|install|i|init|env|patch|set|link|npm|exec|ls|format)$/;
/** By convention, a package script with one of these names runs the tool of that name. */
const TOOL_SCRIPT =
  /^(?:prisma|typeorm|knex|sequelize|drizzle-kit|supabase|wrangler|firebase|cdk)$/;
const MAX_KEY_WORDS = 3;

const WRAPPERS = new Map(
  Object.entries(WRAPPER_TABLE).flatMap(([keys, wrapper]) =>
    keys.split(",").map((key) => [key, wrapper] as const)
  ),
);
const WRAPPING_PROGRAMS = new Set([...WRAPPERS.keys()].map((key) => key.split(" ")[0]));

/** Returns the commands that `call` starts, if it is a wrapper. */
export function unwrapCommand(call: Call, customWrappers: readonly string[]): ChildCommand[] {
  const childCommands = unwrapKnownCommand(call);
  // Guesses only add commands, so that declaring a wrapper cannot hide one.
  if (!customWrappers.includes(call.program)) return childCommands;
  return [...childCommands, ...guessCommands(call.args)];
}

function unwrapKnownCommand(call: Call): ChildCommand[] {
  if (!WRAPPING_PROGRAMS.has(call.program)) return [];
  if (call.args[0] === "run" && TOOL_SCRIPT.test(call.args[1] ?? "")) {
    return [{ argv: call.args.slice(1) }];
  }
  const [wrapper, start] = findWrapper(call);
  if (wrapper === undefined) return [];
  const childCommand = parseWrapperArguments(wrapper, call.args.slice(start), call.stdin);
  const isOwn = start === 0 && wrapper === PACKAGE_RUNNER && !call.program.endsWith("x") &&
    OWN_SUBCOMMAND.test(childCommand?.argv?.[0] ?? "");
  if (childCommand === undefined || isOwn) return [];
  const isMounted = wrapper.target === "sandbox" && call.hasFlag("-v", "--volume", "--mount");
  return [{ ...childCommand, target: isMounted ? "remote" : wrapper.target }];
}

/** Returns the possible commands in `args` of a custom wrapper, whose options are unknown. */
function guessCommands(args: readonly string[]): ChildCommand[] {
  const childCommands: ChildCommand[] = [];
  for (let index = 0; index < args.length && childCommands.length < 4; index++) {
    if (isFlag(args[index]) || args[index].includes("=")) continue;
    childCommands.push({ argv: args.slice(index) });
    const mayBeOwnWord = /^(?:run|exec)$/.test(args[index]) || args[index + 1] === "--" ||
      (isFlag(args[index - 1] ?? "") && args[index - 1] !== "--");
    if (!mayBeOwnWord) break;
  }
  return childCommands;
}

/** Returns the wrapper with the most matching subcommands, and the index of the next argument. */
function findWrapper({ program, args }: Call): [Wrapper | undefined, number] {
  let longestMatch: [Wrapper | undefined, number] = [WRAPPERS.get(program), 0];
  let key = program;
  for (let index = 0, words = 1; index < args.length && words < MAX_KEY_WORDS; index++) {
    if (isFlag(args[index])) continue;
    const wrapper = WRAPPERS.get(`${key} ${args[index]}`);
    const mayBeValue = isFlag(args[index - 1] ?? "") && args[index] !== "compose";
    if (wrapper === undefined && mayBeValue) continue;
    key += ` ${args[index]}`;
    words++;
    if (wrapper !== undefined) longestMatch = [wrapper, index + 1];
  }
  return longestMatch;
}

function parseWrapperArguments(
  wrapper: Wrapper,
  args: string[],
  stdin?: string,
): ChildCommand | undefined {
  const childCommand: ChildCommand = { env: {} };
  let leadingOperandCount = wrapper.leadingOperandCount ?? 0;
  let index = 0;
  for (; index < args.length; index++) {
    const arg = args[index];
    const equalsIndex = arg.indexOf("=");
    const name = equalsIndex < 0 ? arg : arg.slice(0, equalsIndex);
    const isOneOf = (names?: string) =>
      names?.split(" ").some((option) => takesNextArgument(name, option));
    const value = equalsIndex < 0 ? args[index + 1] : arg.slice(equalsIndex + 1);
    if (arg === "--" && leadingOperandCount > 0 && wrapper.target === undefined) {
      leadingOperandCount = 0;
    } else if (arg.startsWith("-")) {
      if (wrapper.literal?.split(" ").includes(arg)) return undefined;
      if (isOneOf(wrapper.commandOptions)) return { ...childCommand, argv: args.slice(index + 1) };
      if (isOneOf(wrapper.scriptOptions)) return { ...childCommand, script: value };
      if (isOneOf(wrapper.directory)) childCommand.cwd = value;
      if (equalsIndex < 0 && isOneOf(wrapper.valueOptions)) index++;
    } else if (equalsIndex > 0 && /^\w+$/.test(name)) childCommand.env![name] = value;
    else if (leadingOperandCount-- <= 0) break;
  }
  const argv = args.slice(index);
  if (argv.length > 0) {
    return wrapper.joinsArguments
      ? { ...childCommand, script: argv.join(" ") }
      : { ...childCommand, argv };
  }
  // With no command, these start a shell that reads standard input.
  const opensShell = wrapper.joinsArguments || wrapper === SWITCH_USER || args.includes("-s") ||
    args.includes("-i");
  return opensShell && stdin !== undefined ? { ...childCommand, argv: ["sh"] } : undefined;
}
