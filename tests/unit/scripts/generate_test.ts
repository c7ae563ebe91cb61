import { assert } from "@std/assert";
import { join } from "pathe";
import { GENERATED_FILES } from "../../../scripts/generate/files.ts";
import { ROOT } from "../../../scripts/toolchain/paths.ts";

for (const [path, renderFile] of Object.entries(GENERATED_FILES)) {
  Deno.test(`${path} is up to date`, async () => {
    const isCurrent = Deno.readTextFileSync(join(ROOT, path)) === await renderFile();
    assert(isCurrent, `${path} is out of date: run deno task generate`);
  });
}
