import { Call, type Code, type FileAction } from "../analysis/call.ts";
import { createSymbolicContents } from "../analysis/output.ts";
import { createRootScope, type Scope } from "../analysis/scope.ts";
import {
  createSymbolicValue,
  deriveSymbolicValue,
  hasOrigin,
} from "../analysis/symbolic_values.ts";
import type { Walker } from "../analysis/walker.ts";
import { classifyConfigurationFile } from "../self_protection/files.ts";
import { evaluatePathFunction } from "./path_functions.ts";
import { type Invocation, InvocationReader } from "./invocations.ts";
import { tokenizeSource } from "./tokens.ts";

const STARTS_PROCESS =
  /^(?:os\.(?:system|popen|execute|exec[lv]p?e?)|subprocess\.\w+|pty\.spawn|child_process\.\w+|(?:.*\.)?(?:exec|execFile|spawn)Sync|(?:Kernel\.)?system|spawn|execa|shell_exec|passthru|proc_open|io\.popen|IO\.popen|Open3\.\w+|System\.(?:cmd|shell)|popen|Deno\.Command|Bun\.spawn)$/;
/** Matches Perl's `qx`, Ruby's `%x`, AppleScript's `do shell script`, and awk's pipe to a shell. */
const QUOTED_SCRIPT =
  /(?:\bqx|%x)[({]([^(){}]*)|do shell script "([^"]*)|print +"([^"]*)" *\| *"(?:ba)?sh"/g;
const EVALUATES = /^(?:eval|exec|Function|vm\.run\w+)$/;
const DOWNLOADS =
  /^(?:(?:requests|httpx|axios|https?|aiohttp)\b.*\.(?:get|post|put|patch|request)|.*\burlopen|.*\.Request|fetch|axios|URI\.open|Net::HTTP\.get)$/;
const DECODES =
  /(?:b(?:16|32|64|85)decode|fromhex|unhexlify|decompress|^codecs\.decode|^marshal\.loads|^atob|base64_decode|decode_base64)$/;
const DELETES_TREE =
  /(?:\brmtree|^os\.removedirs|\brm_rf?|remove_tree|^rimraf(?:\.\w+)?|^fs\.(?:remove|emptyDir)(?:Sync)?)$/;
const DELETES =
  /^(?:os\.(?:remove|unlink)|(?:fs\.(?:promises\.)?|FileUtils\.)?(?:rm|rmdir|unlink)(?:Sync)?|Deno\.remove(?:Sync)?|File\.delete)$/;
const PATH_METHOD =
  /\bPath\b.*\.(unlink|write_text|write_bytes|read_text|read_bytes|open|r?glob|iterdir)$/;
const FILE_FUNCTION =
  /(?:^|\.)(read|write|append)(?:Text)?File(?:Sync)?$|^fs\.create(Read|Write)Stream$/;

/** Records the effects of the inline `code` of `call` as equivalent shell calls. */
export function translateCode(call: Call, code: Code, walker: Walker): void {
  const translator = new Translator(call, code, walker);
  const tokens = tokenizeSource(code.text, code.language === "node");
  if (code.language === "other" || call.program === "bun" && code.text.includes("$`")) {
    for (const { isBackticked, text } of tokens) if (isBackticked) translator.runScript(text);
    for (const [, ...scripts] of code.text.matchAll(QUOTED_SCRIPT)) {
      translator.runScript(scripts.find((script) => script !== undefined)!);
    }
  }
  const reader = new InvocationReader(walker.budget);
  // A comprehension uses its variable before binding it, so a first pass collects the bindings.
  if (/\) for /.test(code.text)) {
    reader.read(
      tokens,
      (invocation) => evaluatePathFunction(invocation) ?? createSymbolicValue("value"),
    );
  }
  code.invocations = [];
  reader.read(tokens, (invocation) => {
    code.invocations!.push(invocation);
    return translator.evaluate(invocation);
  });
  if (evaluatesResponse(code)) {
    translator.evaluate(createEvalInvocation(createSymbolicValue("download")));
  }
}

/**
 * Returns true if an HTTP response reaches `eval` through a callback or a call without brackets.
 */
function evaluatesResponse({ text, invocations }: Code): boolean {
  const isFetch = ({ name, args }: Invocation) =>
    /^fetch$|^(?:https?|axios)\.get$|^(?:get|URI\.open|Net::HTTP\.get)$/.test(name) &&
    args[0]?.[0].includes("://");
  return invocations!.some(isFetch) &&
    /\.then\(\s*eval\s*\)|=>[\s{]*(?:eval|new Function)\(|(?:^|[\s;])eval [\w$]/.test(text);
}

function createEvalInvocation(source: string): Invocation {
  return { name: "eval", receiver: "", args: [[source]], options: new Map() };
}

class Translator {
  readonly #scope: Scope;
  readonly #isInMemory: boolean;

  constructor(
    private readonly call: Call,
    private readonly code: Code,
    private readonly walker: Walker,
  ) {
    this.#scope = { ...createRootScope(call.context.pathContext), context: call.context };
    this.#isInMemory = code.text.includes(":memory:");
  }

  runScript(script: string, cwd?: string): string {
    return this.walker.walkNestedScript(script, this.#createScope(cwd));
  }

  /** Records the effects of `invocation`, and returns its result. */
  evaluate(invocation: Invocation): string {
    const { name, args, options, receiver } = invocation;
    const first = args[0]?.[0] ?? "";
    const inputs = [receiver, ...args.flat(), ...options.values()].join(" ");
    if (STARTS_PROCESS.test(name) || (name === "exec" && this.code.language !== "python")) {
      const argv = args.flat().filter((word) => word !== "");
      const isScript = args[0]?.length === 1 && (args.length === 1 || first.includes(" "));
      const cwd = options.has("cwd")
        ? this.call.resolvePath(this.#expandHome(options.get("cwd")!))
        : undefined;
      return isScript ? this.runScript(first, cwd) : this.#runCommand(argv, undefined, cwd);
    }
    if (EVALUATES.test(name)) {
      return this.#runCommand([this.code.language === "node" ? "node" : "python"], first);
    }
    if (DOWNLOADS.test(name) || (name === "file_get_contents" && first.includes("://"))) {
      return this.#translateRequest(invocation, inputs);
    }
    if (DECODES.test(name) || (name === "Buffer.from" && /^(?:base64|hex)$/.test(args[1]?.[0]))) {
      return createSymbolicValue("decoded");
    }
    if (/\.(?:execute|executescript|query|exec)$/.test(name)) {
      return this.#runCommand(this.#isInMemory ? ["sqlite3", ":memory:"] : ["sqlite3"], first);
    }
    if (
      /^(?:print|console\.log|json\.dumps|JSON\.stringify)$/.test(name) &&
      hasOrigin(inputs, "secret")
    ) {
      this.#runCommand(["printenv"]);
    }
    return this.#translateFileFunction(invocation) ?? evaluatePathFunction(invocation) ??
      deriveSymbolicValue(inputs);
  }

  #translateRequest({ name, args, options }: Invocation, inputs: string): string {
    const url = args.flat().find((arg) => arg.includes("://")) ?? args[0]?.[0] ?? "";
    const body = ["data", "json", "body", "files"].map((key) => options.get(key) ?? "").join("") +
      (/\.(?:post|put|patch|Request)$|urlopen$/.test(name) ? args[1]?.join("") ?? "" : "");
    const hasBody = body !== "" || /\.(?:post|put|patch)$/.test(name);
    this.#runCommand(hasBody ? ["curl", url, "--data-binary", "@-"] : ["curl", url], body);
    return createSymbolicValue("download") +
      (hasOrigin(inputs, "decoded") ? createSymbolicValue("decoded") : "");
  }

  #translateFileFunction({ name, args, options, receiver }: Invocation): string | undefined {
    const [first, second = ""] = args.map((arg) => arg[0]);
    const method = PATH_METHOD.exec(name)?.[1];
    const path = this.#expandHome(method === undefined ? first ?? "" : receiver);
    const runRemove = (recursive: boolean) =>
      this.#runCommand(["rm", recursive ? "-r" : "-f", "--", path]);
    if (DELETES_TREE.test(name)) return runRemove(true);
    if (DELETES.test(name) || method === "unlink") {
      return runRemove(options.get("recursive") === "true");
    }
    if (/^(?:shutil\.move|os\.(?:rename|replace)|fs\.rename(?:Sync)?)$/.test(name)) {
      return this.#runCommand(["mv", "--", path, this.#expandHome(second)]);
    }
    if (/^(?:shutil\.copy\w*|fs\.(?:copyFile|cp)(?:Sync)?)$/.test(name)) {
      return this.#runCommand(["cp", "--", path, this.#expandHome(second)]);
    }
    if (/^(?:os|fs)\.(?:sym)?link(?:Sync)?$/.test(name)) {
      return this.#runCommand([
        "ln",
        name.includes("sym") ? "-s" : "-f",
        path,
        this.#expandHome(second),
      ]);
    }
    if (/^(?:os|fs)\.chmod(?:Sync)?$/.test(name)) {
      return this.#runCommand(["chmod", /\d{3,4}$/.exec(second)?.[0] ?? "u+x", path]);
    }
    if (/^(?:(?:File|IO)\.read(?:lines)?|file_get_contents|readfile)$/.test(name)) {
      return this.#recordFileUse("read", path);
    }
    if (/^(?:io\.|codecs\.)?open$/.test(name) || method === "open") {
      const mode = options.get("mode") ?? (method === undefined ? second : first ?? "");
      return this.#recordFileUse(
        /^[wx]/.test(mode) ? "write" : /^a|\+/.test(mode) ? "append" : "read",
        path,
      );
    }
    const match = FILE_FUNCTION.exec(name);
    const action = (match?.[1] ?? match?.[2] ?? /^(read|write)_/.exec(method ?? "")?.[1])
      ?.toLowerCase();
    const contents = method === undefined ? args[1]?.[0] : first;
    return action && this.#recordFileUse(action as FileAction, path, contents === "");
  }

  #expandHome(path: string): string {
    return path.replace(/^~(?=\/|$)/, () => this.call.context.pathContext.home);
  }

  /** Records a file use. The written text is rarely known, so the program text replaces it. */
  #recordFileUse(action: FileAction, path: string, writesNothing = false): string {
    const call = new Call([], this.call.context);
    // Rules read the text of configuration files only, which spares a copy for each other file.
    const isConfiguration =
      classifyConfigurationFile(call.resolvePath(path), call.context.pathContext) !== undefined;
    const programText = isConfiguration ? this.walker.budget.chargeText(this.code.text) : "";
    const text = action === "read" || writesNothing
      ? ""
      : `${createSymbolicValue("value")}\n${programText}`;
    const use = call.createFileUse(action, path, { text });
    this.walker.runner.calls.push(call);
    if (call.context.target !== "sandbox") call.files.push(use);
    return createSymbolicContents(use.path, call.context);
  }

  #runCommand(argv: string[], stdin?: string, cwd?: string): string {
    const scope = this.#createScope(cwd);
    return this.walker.runner.runCall(new Call(argv, scope.context, {}, stdin), scope);
  }

  #createScope(cwd = this.call.context.cwd): Scope {
    return { ...this.#scope, context: { ...this.call.context, cwd } };
  }
}
