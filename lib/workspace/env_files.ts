import { tryOrUndefined } from "../platform/files.ts";

const ENV_FILE_NAME = /^(?:\.env(?:\.[\w.-]+)?|\.envrc|[\w-]+\.env)$/;
const TEMPLATE_NAME = /example|sample|template|dist|default/i;
const SKIPPED_DIRECTORY = /^(?:\.|node_modules$|vendor$|target$|dist$|build$|venv$)/;
const MAX_DIRECTORIES = 300;

/** Returns the `.env` files in `root` and up to `maxDepth` levels below it, without templates. */
export function listEnvFiles(root: string, maxDepth: number): string[] {
  const paths: string[] = [];
  const pending = [{ directory: root, depth: 0 }];
  for (let index = 0; index < pending.length && index < MAX_DIRECTORIES; index++) {
    const { directory, depth } = pending[index];
    for (
      const { name, isDirectory } of tryOrUndefined(() => [...Deno.readDirSync(directory)]) ?? []
    ) {
      if (!isDirectory) {
        if (ENV_FILE_NAME.test(name) && !TEMPLATE_NAME.test(name)) {
          paths.push(`${directory}/${name}`);
        }
      } else if (depth < maxDepth && !SKIPPED_DIRECTORY.test(name)) {
        pending.push({ directory: `${directory}/${name}`, depth: depth + 1 });
      }
    }
  }
  return paths;
}
