// Peers are only run, each with its own default rules.
import { arch, platform } from "node:os";
import { join } from "pathe";
import { getErrorMessage } from "../../lib/core/errors.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import type { ExtensionFixture } from "../../tests/support/contract.ts";
import { generateToken } from "../../tests/support/credentials.ts";
import { createCommandEvent } from "../../tests/support/payloads.ts";
import { installCondaPackage, installFromNpm } from "../toolchain/install.ts";
import { installNode } from "../toolchain/node.ts";
import { findExecutable, runProcess } from "../toolchain/process.ts";
import { type BenchmarkCase, createCliInvocation, PeerUnavailableError } from "./case.ts";
import { COMMANDS, KB, MB, readSamples } from "./inputs.ts";

const SAFETY_NET_VERSION = "2.4.5";
const SHELLFIRM_VERSION = "0.3.10";
/** The latest version that its recommended rules have too. */
const SECRETLINT_VERSION = "13.1.0";
const SECRETLINT_RULES = "@secretlint/secretlint-rule-preset-recommend";

export const SAFETY_NET = `peer: cc-safety-net ${SAFETY_NET_VERSION}, typical command`;

export const SHELLFIRM = `peer: shellfirm ${SHELLFIRM_VERSION}, typical command`;

/** Installs the npm package `name`, and returns the command line that runs it under Node.js. */
async function installNodePeer(
  name: string,
  version: string,
  ...more: string[]
): Promise<string[]> {
  try {
    const packages = [name, ...more].map((each) => `${each}@${version}`);
    const modules = await installFromNpm(`${name}-${version}`, packages);
    return [await installNode(), join(modules, ".bin", name)];
  } catch (error) {
    throw new PeerUnavailableError(getErrorMessage(error).split("\n")[0]);
  }
}

const safetyNet: BenchmarkCase = {
  name: SAFETY_NET,
  launchMode: "hook",
  isPeer: true,
  expectedOutput: /^\s*$/,
  async prepare(fixture) {
    const words = [
      ...await installNodePeer("cc-safety-net", SAFETY_NET_VERSION),
      "hook",
      "--coding-cli",
    ];
    return COMMANDS.map((command) => ({
      program: "bash",
      args: ["-c", words.map(quoteShellWord).join(" ")],
      stdin: fixture.serializeEvent({ ...createCommandEvent(command), tool_name: "Bash" }),
    }));
  },
};

/** Installs shellfirm, and returns its command line. It needs glibc 2.39, which conda-forge has. */
async function installShellfirm(): Promise<string[]> {
  try {
    const name = `@shellfirm/cli-${platform()}-${arch()}`;
    const modules = await installFromNpm(`shellfirm-${SHELLFIRM_VERSION}`, [
      `${name}@${SHELLFIRM_VERSION}`,
    ]);
    const program = join(modules, name, "shellfirm");
    Deno.chmodSync(program, 0o755);
    if ((await runProcess(program, ["--version"])).code === 0) return [program];
    const prefix = await installCondaPackage("sysroot_linux-64", "2.39");
    const libraries = join(prefix, "x86_64-conda-linux-gnu/sysroot/lib64");
    return [join(libraries, "ld-linux-x86-64.so.2"), "--library-path", libraries, program];
  } catch (error) {
    throw new PeerUnavailableError(getErrorMessage(error).split("\n")[0]);
  }
}

const shellfirm: BenchmarkCase = {
  name: SHELLFIRM,
  launchMode: "hook",
  isPeer: true,
  expectedOutput: /^\{/,
  async prepare() {
    const words = [
      ...await installShellfirm(),
      "check",
      "--stdin",
      "--format",
      "json",
      "--exit-code",
    ];
    const args = ["-c", words.map(quoteShellWord).join(" ")];
    return COMMANDS.map((command) => ({
      program: "bash",
      args,
      stdin: JSON.stringify({ command }),
    }));
  },
};

/** Writes a source file that ends with a token, and returns its path. */
async function writeSourceFile(fixture: ExtensionFixture, megabytes: number): Promise<string> {
  const text = `${await readSamples("code", megabytes * MB)}\n${generateToken()}\n`;
  return fixture.writeFile("input.txt", text);
}

/** Writes 10,000 source files, of which one holds a token, and returns their directory. */
async function writeSourceTree(fixture: ExtensionFixture): Promise<string> {
  const texts = [...await readSamples("code", 4 * KB, 9999), generateToken()];
  texts.forEach((text, index) => fixture.writeFile(`tree/${index % 500}/${index}.js`, text));
  return join(fixture.project, "tree");
}

/** Returns a case for each of three scanners, on the file or directory that `write` creates. */
function createSecretScanCases(
  inputName: string,
  write: (fixture: ExtensionFixture) => Promise<string>,
  cliArguments: string[],
): BenchmarkCase[] {
  const shared = { launchMode: "direct", expectedOutput: /github/i, isSlow: true } as const;
  const peers: BenchmarkCase[] = [{
    ...shared,
    name: `peer: secretlint ${SECRETLINT_VERSION}, ${inputName}`,
    isPeer: true,
    async prepare(fixture) {
      const [program, entry] = await installNodePeer(
        "secretlint",
        SECRETLINT_VERSION,
        SECRETLINT_RULES,
      );
      const rules = JSON.stringify({ rules: [{ id: SECRETLINT_RULES }] });
      const path = await write(fixture);
      const target = Deno.statSync(path).isFile ? ["--no-glob", path] : [`${path}/**/*`];
      return [{ program, args: [entry, "--secretlintrcJSON", rules, ...target] }];
    },
  }, {
    ...shared,
    name: `peer: gitleaks, ${inputName}`,
    isPeer: true,
    async prepare(fixture) {
      const program = findExecutable("gitleaks");
      if (program === undefined) throw new PeerUnavailableError("gitleaks is not on PATH");
      const args = ["detect", "--no-git", "--verbose", "--no-banner", "--source"];
      return [{ program, args: [...args, await write(fixture)] }];
    },
  }];
  const ownCase: BenchmarkCase = {
    ...shared,
    name: `cli: ${cliArguments[0]}, ${inputName}`,
    peerNames: peers.map(({ name }) => name),
    prepare: async (
      fixture,
    ) => [createCliInvocation(fixture, [...cliArguments, await write(fixture)])],
  };
  return [ownCase, ...peers];
}

export const PEER_CASES: BenchmarkCase[] = [
  safetyNet,
  shellfirm,
  ...[1, 10].flatMap((size) =>
    createSecretScanCases(`${size} MB`, (fixture) => writeSourceFile(fixture, size), [
      "scan-pii",
      "--input",
    ])
  ),
  ...createSecretScanCases("10,000 files", writeSourceTree, ["scan"]),
];
