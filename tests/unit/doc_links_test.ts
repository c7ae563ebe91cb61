import { assertEquals } from "@std/assert";
import MarkdownIt from "markdown-it";
import { dirname, relative, resolve } from "pathe";
import { pathExists } from "../../lib/platform/files.ts";
import { ROOT } from "../../scripts/toolchain/paths.ts";

/** A path with capitals has a placeholder, as `lib/hosts/ID/` does. */
const SOURCE_PATH = /^(?:lib|hooks|scripts|tests|docs)\/[a-z\d_./-]+$/;

const PAGES = [ROOT, `${ROOT}/docs`].flatMap((directory) =>
  [...Deno.readDirSync(directory)].filter(({ name }) => name.endsWith(".md"))
    .map(({ name }) => `${directory}/${name}`)
);

function parsePage(path: string) {
  return new MarkdownIt().parse(Deno.readTextFileSync(path), {});
}

/** Returns the anchors that GitHub gives the headings of the page at `path`. */
function listAnchors(path: string): string[] {
  return parsePage(path).filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) =>
      content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
    );
}

/** Returns `page: value` for each inline token for which `findBrokenValue` returns a value. */
function listBrokenValues(findBrokenValue): string[] {
  return PAGES.flatMap((page) =>
    parsePage(page).flatMap(({ children }) => children ?? [])
      .flatMap((token) => findBrokenValue(token, page) ?? [])
      .map((value) => `${relative(ROOT, page)}: ${value}`)
  );
}

Deno.test("every link between pages leads to a file and a heading", () => {
  const brokenLinks = listBrokenValues((token, page) => {
    const target = token.attrGet("href") ?? token.attrGet("src");
    if (target === null || /^[a-z]+:/.test(target)) return undefined;
    const [file, anchor] = decodeURI(target).split("#");
    const path = file === "" ? page : resolve(dirname(page), file);
    const isValid = pathExists(path) &&
      (anchor === undefined || listAnchors(path).includes(anchor));
    return isValid ? undefined : target;
  });
  assertEquals(brokenLinks, []);
});

Deno.test("every source path that a page names exists", () => {
  const missingPaths = listBrokenValues(({ type, content }) =>
    type === "code_inline" && SOURCE_PATH.test(content) && !pathExists(`${ROOT}/${content}`)
      ? content
      : undefined
  );
  assertEquals(missingPaths, []);
});
