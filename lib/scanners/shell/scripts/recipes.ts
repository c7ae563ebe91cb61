import type { Call } from "../analysis/call.ts";
import { listAncestors } from "../paths/path_context.ts";
import type { ReadText, Script } from "./types.ts";

const MAX_EXPANSION_DEPTH = 5;
const MAX_EXPANSION_COUNT = 2000;
const MAX_VALUE_LENGTH = 2000;

interface Recipe {
  prerequisites: string[];
  /** The names of a just recipe's parameters. */
  parameters: string[];
  lines: string[];
}

/** The differences between the syntax of Make and of just. */
interface Dialect {
  fileNames: string[];
  fileOptions: string[];
  directoryOptions: string[];
  valueOptions: string;
  /** Captures a variable's name and value. */
  assignment: RegExp;
  /** Captures the words before and after the colon. */
  header: RegExp;
  bodyLine: RegExp;
  /** Returns `text` with each variable reference replaced by `getValue` of its contents. */
  replaceReferences(text: string, getValue: (name: string) => string): string;
}

const MAKE: Dialect = {
  fileNames: ["GNUmakefile", "makefile", "Makefile"],
  fileOptions: ["-f", "--file", "--makefile"],
  directoryOptions: ["-C", "--directory"],
  valueOptions: "-f --file --makefile -C --directory -I -o -W",
  assignment: /^(?:export |override )?([\w.-]+)\s*[:?]{0,2}=(.*)/,
  header: /^([^\s:=#][^:=#]*)::?(?!=)([^=#]*)(?:#|$)/,
  bodyLine: /^\t/,
  replaceReferences: replaceMakeReferences,
};

const JUST: Dialect = {
  fileNames: ["justfile", "Justfile", ".justfile"],
  fileOptions: ["-f", "--justfile"],
  directoryOptions: ["-d", "--working-directory"],
  valueOptions: "-f --justfile -d --working-directory",
  assignment: /^(?:export )?([\w-]+)\s*:=\s*["']?([^"']*)/,
  header: /^@?([\w-][^:#]*):(?!=)([^#]*)/,
  bodyLine: /^[ \t]/,
  replaceReferences: (text, getValue) =>
    text.replace(/\{\{([^{}]*)\}\}/g, (_, name) => getValue(name)),
};

/** Returns the recipes that a `make` or `just` call would run, with prerequisites first. */
export function listRecipes(call: Call, readText: ReadText): Script[] {
  const dialect = call.program === "just" ? JUST : MAKE;
  if (call.hasFlag("-n", "-q", "--just-print", "--list", "--show", "--summary")) return [];
  const file = findRecipeFile(call, dialect, readText);
  if (file === undefined) return [];
  const { recipes, variables } = parseRecipeFile(file.text, dialect);
  const operands = call.getOperands(dialect.valueOptions);
  for (const operand of operands) {
    const [, name, value] = /^(\w+)=(.*)/s.exec(operand) ?? [];
    if (name !== undefined) variables.set(name, value);
  }
  const words = operands.filter((operand) => !/^\w+=|^\d+$/.test(operand));
  const defaultGoal = variables.get(".DEFAULT_GOAL") ??
    [...recipes.keys()].find((name) => !/^\.|%/.test(name));
  const parameters = recipes.get(words[0])?.parameters ?? [];
  parameters.slice(0, words.length - 1).forEach((name, index) =>
    variables.set(name, words[index + 1])
  );
  const goals = words.length === 0 ? [defaultGoal ?? ""] : words.toSpliced(1, parameters.length);

  const expand = createExpander(dialect, variables);
  const scripts: Script[] = [];
  const visitedTargets = new Set<string>();
  function visitTarget(target: string, goal: string): void {
    const recipe = recipes.get(target);
    if (recipe === undefined || visitedTargets.has(target)) return;
    visitedTargets.add(target);
    for (const name of expand(recipe.prerequisites.join(" ")).split(/\s+/)) visitTarget(name, goal);
    variables.set("@", target);
    const lines = recipe.lines.map((line) => expand(line).replace(/^[\s@+-]+/, ""));
    // Each line runs in a shell of its own, unless the recipe is one script.
    const isOneScript = lines[0]?.startsWith("#!") || recipes.has(".ONESHELL");
    if (/^#!(?!.*sh\b)/.test(lines[0] ?? "")) return;
    for (const text of isOneScript ? [lines.join("\n")] : lines) {
      scripts.push({ path: file!.path, name: goal, language: "shell", text, cwd: file!.cwd });
    }
  }
  for (const goal of goals) visitTarget(goal, goal);
  return scripts;
}

function findRecipeFile(call: Call, dialect: Dialect, readText: ReadText) {
  const start = call.resolvePath(call.getOptionValues(...dialect.directoryOptions)[0] ?? ".");
  const namedFiles = call.getOptionValues(...dialect.fileOptions);
  for (const cwd of dialect === JUST ? [start, ...listAncestors(start)] : [start]) {
    for (const name of namedFiles.length > 0 ? namedFiles : dialect.fileNames) {
      const path = name.startsWith("/") ? name : `${cwd}/${name}`;
      const text = readText(path);
      if (text !== undefined) return { path, text, cwd };
    }
  }
}

function parseRecipeFile(text: string, dialect: Dialect) {
  const recipes = new Map<string, Recipe>();
  const variables = new Map([["MAKE", "make"], ["RM", "rm -f"], ["CURDIR", "$$PWD"]]);
  let currentRecipes: Recipe[] = [];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (dialect.bodyLine.test(line)) {
      for (const recipe of currentRecipes) recipe.lines.push(line);
      continue;
    }
    const assignment = dialect.assignment.exec(line);
    const header = assignment === null ? dialect.header.exec(line) : null;
    if (assignment !== null) variables.set(assignment[1], assignment[2].split("#")[0].trim());
    if (header === null) continue;
    const words = header[1].trim().split(/\s+/);
    const [prerequisites, ...inlineCommands] = header[2].split(";");
    currentRecipes = (dialect === JUST ? words.slice(0, 1) : words).map((target) => {
      const recipe = recipes.get(target) ?? { prerequisites: [], parameters: [], lines: [] };
      recipe.prerequisites.push(prerequisites);
      if (inlineCommands.length > 0) recipe.lines.push(inlineCommands.join(";"));
      if (dialect === JUST) {
        recipe.parameters = words.slice(1).map((word) => word.replace(/^\W|=.*/g, ""));
      }
      recipes.set(target, recipe);
      return recipe;
    });
  }
  return { recipes, variables };
}

/** Returns a function that expands variables. An unknown one becomes an unset shell variable. */
function createExpander(dialect: Dialect, variables: ReadonlyMap<string, string>) {
  let remainingCount = MAX_EXPANSION_COUNT;
  return function expand(text: string, depth = 0): string {
    return dialect.replaceReferences(text, (name) => {
      const value = variables.get(name.trim());
      const isKnown = value !== undefined && value.length <= MAX_VALUE_LENGTH &&
        depth < MAX_EXPANSION_DEPTH && remainingCount-- > 0;
      if (isKnown) return expand(value, depth + 1);
      // Make takes a variable that the file does not define from the environment.
      const isInherited = dialect === MAKE && value === undefined && /^[A-Za-z_]\w*$/.test(name);
      return `\${${isInherited ? name : "RECIPE_VALUE"}}`;
    });
  };
}

/** References nest, as in `$(if $(A),$(call b,$(C)))`, so their brackets are counted. */
function replaceMakeReferences(text: string, getValue: (name: string) => string): string {
  let result = "";
  let offset = 0;
  for (let start; (start = text.indexOf("$", offset)) >= 0;) {
    const opener = text[start + 1] ?? "$";
    const closer = opener === "(" ? ")" : opener === "{" ? "}" : undefined;
    let end = start + 2;
    for (let depth = closer ? 1 : 0; depth > 0 && end < text.length; end++) {
      depth += Number(text[end] === opener) - Number(text[end] === closer);
    }
    const name = closer ? text.slice(start + 2, end - 1) : opener;
    result += text.slice(offset, start) + (opener === "$" ? "$" : getValue(name));
    offset = end;
  }
  return result + text.slice(offset);
}
