import type { Budget } from "../analysis/budget.ts";
import { createSymbolicValue, deriveSymbolicValue } from "../analysis/symbolic_values.ts";
import type { Token } from "./tokens.ts";

/** Text with symbolic values: one element for a string, several for an array. */
export type Value = string[];

/** One call of a function in inline code. */
export interface Invocation {
  /**
   * The dotted name, with imports resolved: `shutil.rmtree`, `fs.rmSync`, `pathlib.Path.unlink`.
   */
  name: string;
  /** The value on which a method is called. */
  receiver: string;
  args: Value[];
  /** Keyword arguments, and the properties of object literals. */
  options: Map<string, string>;
}

/** Returns the result of `invocation`. */
type Evaluate = (invocation: Invocation) => string;

/** A value being parsed, with its dotted name. */
interface Operand {
  name: string;
  value: Value;
}

/** An open bracket, or the top level. */
interface Frame {
  opener: string;
  callee?: Operand;
  items: Value[];
  options: Map<string, string>;
  /** The name before `=` or `:`. */
  key?: string;
  /** True if `key` is a variable, and not a keyword argument or a property. */
  isAssignment?: boolean;
  /** The text to the left of `+` or `/`. */
  left: string;
  operand?: Operand;
}

/** Items of a list or object beyond this count are dropped. */
const MAX_ITEMS = 100;
const KEYWORDS = /^(?:await|new|const|let|var|return|with|async|my|lambda|not)$/;

/**
 * Parses tokens in one pass, and reports each function call at its closing bracket. It supports
 * only names, strings, lists, concatenation and assignment.
 */
export class InvocationReader {
  readonly #names = new Map<string, Operand>();
  readonly #frames: Frame[] = [];
  #frame = createFrame("");

  #evaluate: Evaluate = () => "";

  constructor(private readonly budget: Budget) {}

  /**
   * Passes each call in `tokens` to `evaluate`. Name bindings persist between calls of this method.
   */
  read(tokens: Token[], evaluate: Evaluate): void {
    this.#evaluate = evaluate;
    for (let index = 0; index < tokens.length; index++) {
      const { kind, text } = tokens[index];
      if (kind === "string") this.#readString(text);
      else if (kind === "mark") this.#readPunctuation(text, tokens[index - 1], tokens[index + 1]);
      else if (text === "import" && tokens[index + 1]?.text !== "(") {
        index = this.#readImport(tokens, index);
      } else if (/^(?:in|of)$/.test(text) && /^(?:for|const|let)$/.test(tokens[index - 2]?.text)) {
        this.#endItem();
        Object.assign(this.#frame, { key: tokens[index - 1].text, isAssignment: true });
      } else if (text === "as") this.#bindName(tokens[++index]?.text ?? "", this.#frame.operand);
      else if (!KEYWORDS.test(text)) this.#readName(text, tokens[index - 1]?.text === ".");
    }
    while (this.#frames.length > 0) this.#closeFrame();
    this.#endItem();
  }

  #readString(text: string): void {
    const { operand } = this.#frame;
    // Perl and Ruby call functions without brackets.
    if (
      operand !== undefined && /^(?:system|exec|unlink|rmtree|FileUtils\.\w+)$/.test(operand.name)
    ) {
      this.#evaluate({ name: operand.name, receiver: "", args: [[text]], options: new Map() });
    }
    this.#frame.operand = {
      name: "",
      value: [operand?.name === "" ? operand.value[0] + text : text],
    };
  }

  #readName(text: string, isMember: boolean): void {
    const frame = this.#frame;
    if (isMember) {
      frame.operand ??= { name: "", value: [] };
      frame.operand = {
        name: `${frame.operand.name.slice(-80)}.${text}`,
        value: frame.operand.value,
      };
      return;
    }
    const [head] = text.split(".", 1);
    const binding = this.#names.get(head);
    const name = (binding?.name || head) + text.slice(head.length);
    const isWithinBudget = binding !== undefined &&
      this.budget.tryCharge(binding.value.join("").length);
    const constant = /^(?:true|false|\d+)$/i.test(text) ? text.toLowerCase() : undefined;
    const home = /\benv\.HOME$/.test(name) ? "~" : undefined;
    const fallback = constant ?? home ??
      createSymbolicValue(/\.env(?:iron)?$/.test(name) ? "secret" : "value", head.replace("$", ""));
    frame.operand = {
      name,
      value: isWithinBudget && binding.value.length > 0 ? binding.value : [fallback],
    };
  }

  #readPunctuation(punctuation: string, previous?: Token, next?: Token): void {
    const frame = this.#frame;
    const isComparison = previous?.kind === "mark" && "=!<>".includes(previous.text) ||
      next?.kind === "mark" && "=>".includes(next.text);
    if ("([{".includes(punctuation)) {
      this.#frames.push(frame);
      const callee = punctuation === "{" ? undefined : frame.operand;
      this.#frame = { ...createFrame(punctuation), callee };
      if (punctuation === "{") frame.operand = undefined;
    } else if (")]}".includes(punctuation)) this.#closeFrame();
    else if (
      (punctuation === "=" && !isComparison) || (punctuation === ":" && frame.opener === "{")
    ) {
      frame.key = previous?.text;
      frame.isAssignment = punctuation === "=" && frame.opener !== "(";
      frame.operand = undefined;
    } else if (punctuation === "+" || punctuation === "/") {
      frame.left += (frame.operand?.value[0] ?? "") + (punctuation === "/" ? "/" : "");
      frame.operand = undefined;
    } else if (
      punctuation === "\n"
        ? frame.opener === "" || frame.opener === "{"
        : ",;:".includes(punctuation)
    ) {
      if (next?.text !== ".") this.#endItem();
    }
  }

  #endItem(): void {
    const frame = this.#frame;
    const { operand, left, key } = frame;
    const value = left === "" ? operand?.value : [left + (operand?.value[0] ?? "")];
    if (value !== undefined && key === undefined) frame.items.push(value);
    if (value !== undefined && key !== undefined) {
      frame.options.set(key, value.join(" "));
      if (frame.isAssignment) {
        this.#bindName(key, { name: operand?.name ?? "", value });
      }
    }
    Object.assign(frame, { key: undefined, left: "", operand: undefined });
  }

  #closeFrame(): void {
    this.#endItem();
    const { opener, callee, items, options } = this.#frame;
    const outer = this.#frames.pop();
    if (outer === undefined) return;
    this.#frame = outer;
    if (opener === "{") {
      options.forEach((value, key) =>
        outer.options.size < MAX_ITEMS && outer.options.set(key, value)
      );
    }
    if (callee === undefined) {
      const value = opener === "{"
        ? [deriveSymbolicValue([...options.values()].join(""))]
        : items.slice(0, MAX_ITEMS).map((item) => item[0] ?? "");
      outer.operand = { name: "", value: value.length > 0 ? value : [""] };
    } else if (/^(?:require|import|__import__)$/.test(callee.name)) {
      outer.operand = { name: normalizeModuleName(items[0]?.[0] ?? ""), value: [] };
    } else {
      const name = opener === "[" ? `${callee.name}.get` : callee.name;
      const result = this.#evaluate({
        name,
        receiver: callee.value[0] ?? "",
        args: items,
        options,
      });
      outer.operand = {
        name,
        value: [this.budget.chargeText(result)],
      };
    }
  }

  #bindName(name: string, operand?: Operand): void {
    if (operand !== undefined) this.#names.set(name, operand);
  }

  /** Parses a Python or JavaScript import at `start`, and returns the index of its last token. */
  #readImport(tokens: Token[], start: number): number {
    let end = start;
    const continuesStatement = (token?: Token) =>
      token !== undefined && !";\n".includes(token.text || " ");
    while (tokens[end].kind !== "string" && continuesStatement(tokens[end + 1])) end++;
    const pythonSource = tokens[start - 2]?.text === "from" ? tokens[start - 1].text : undefined;
    const source = tokens[end].kind === "string"
      ? normalizeModuleName(tokens[end].text)
      : pythonSource;
    let isMember = pythonSource !== undefined;
    for (let index = start + 1; index <= end; index++) {
      const { kind, text } = tokens[index];
      isMember ||= text === "{";
      if (text === "from" || (kind !== "name" && text !== "*")) continue;
      const alias = tokens[index + 1]?.text === "as" ? tokens[index += 2]?.text ?? text : text;
      this.#bindName(alias, { name: isMember ? `${source}.${text}` : source ?? text, value: [] });
    }
    this.#frame.operand = undefined;
    return end;
  }
}

function createFrame(opener: string): Frame {
  return { opener, items: [], options: new Map(), left: "" };
}

function normalizeModuleName(specifier: string): string {
  return specifier.replace(/^node:|\/promises$/g, "").replace("fs-extra", "fs");
}
