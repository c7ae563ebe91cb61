import { createHash } from "node:crypto";
import { arch, platform } from "node:os";
import { join, resolve } from "pathe";
import { create } from "tar";
import { readManifest } from "./build/manifest.ts";
import { resolveOrBuild } from "./build/on_demand.ts";
import { probeHook } from "./build/probe.ts";
import { ROOT } from "./toolchain/paths.ts";
import { runScript } from "./toolchain/process.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

const MIB = 1024 * 1024;
const HOST_DOWNLOAD_CAP_MIB = 100;

await runScript("package", async () => {
  const { options, operands } = await parseScriptArguments("deno task package", {
    summary: "Pack BUILD_DIR, or else a new build, as a release archive",
    operands: ["[BUILD_DIR]"],
    options: {
      out: { valueName: "DIR", description: "The output directory (default: dist/release)" },
    },
  });
  const build = await resolveOrBuild(operands[0]);
  await probeHook(build);

  const { name, version } = readManifest(build);
  // Qwen Code picks a release's asset by this prefix.
  const archive = `${platform()}.${arch()}.${name}-${version}.tar.gz`;
  const outputDirectory = resolve(options.out ?? join(ROOT, "dist/release"));
  const file = join(outputDirectory, archive);
  Deno.mkdirSync(outputDirectory, { recursive: true });
  const entries = [...Deno.readDirSync(build)].map((entry) => entry.name).sort();
  await create({ file, cwd: build, gzip: true, portable: true }, entries);

  const bytes = Deno.readFileSync(file);
  const size = `${(bytes.length / MIB).toFixed(1)} MiB`;
  if (bytes.length > HOST_DOWNLOAD_CAP_MIB * MIB) {
    Deno.removeSync(file);
    throw new Error(
      `the archive has ${size}, and Qwen Code downloads ${HOST_DOWNLOAD_CAP_MIB} at most`,
    );
  }
  const digest = createHash("sha256").update(bytes).digest("hex");
  Deno.writeTextFileSync(join(outputDirectory, "SHA256SUMS"), `${digest}  ${archive}\n`);
  console.log(`Packaged ${file} (${size}), with SHA256SUMS beside it`);
});
