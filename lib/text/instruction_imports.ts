const IMPORT_PATTERN = /(?<!\S)@((?:~\/)?[\w./-]{1,256}\w)/g;

/** Returns the paths that the instruction file `text` imports with `@path`, as they are written. */
export function listImports(text: string): string[] {
  return Array.from(text.matchAll(IMPORT_PATTERN), ([, path]) => path);
}
