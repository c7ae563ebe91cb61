// Large inputs are cut from the pinned Qwen Code package: real code and prose that we did not write.
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { join } from "pathe";
import { installQwenCode } from "../toolchain/node.ts";

export const KB = 1000;
export const MB = 1000 * KB;

export const PROMPTS = [
  "Why does the login test fail on CI but not on my machine?",
  "Add a --json flag to the export command and update the README.",
  "Refactor src/billing/invoice.ts so that tax is computed in one place. Keep the public API.",
  "帮我看看这个接口为什么偶尔超时，然后补一个单元测试。",
  "That broke the build:\n\nTypeError: Cannot read properties of undefined (reading 'id')\n" +
  "    at renderRow (src/table.tsx:41:18)\n\nPlease fix it without changing the schema.",
  "Yes, go ahead",
  "Review the last three commits and tell me what could break in production.",
];

export const COMMANDS = [
  "git status",
  "npm test",
  "ls -la src",
  "cd packages/api && npm run build 2>&1 | tail -20",
  'grep -rn "createInvoice" src --include="*.ts" | head',
  "git diff HEAD~1 -- src/server.ts",
  "python -m pytest tests/test_orders.py -x -q",
  'git add -A && git commit -m "Fix rounding in totals"',
  "cat package.json",
  "find . -name '*.test.ts' -not -path './node_modules/*' | wc -l",
  "cargo build --release",
  "mkdir -p build && cp config/dev.json build/",
  "docker compose logs --tail 50 web",
  "sed -n '120,160p' src/router.ts",
  "curl -s http://localhost:3000/health | jq .status",
];

const SOURCES = {
  code: { directory: "chunks", suffix: ".js" },
  prose: { directory: "bundled", suffix: ".md" },
  Chinese: { directory: "locales", suffix: "zh.js" },
};

export type TextKind = keyof typeof SOURCES;

/** Returns `count` slices of about `bytes` bytes, evenly spaced over the text of `kind`. */
export async function readSamples(kind: TextKind, bytes: number, count = 1): Promise<string[]> {
  const directory = join(await installQwenCode(), SOURCES[kind].directory);
  const corpus = Buffer.concat(
    readdirSync(directory, { recursive: true }).map(String).sort()
      .filter((file) => file.endsWith(SOURCES[kind].suffix))
      .map((file) => Deno.readFileSync(join(directory, file))),
  );
  return Array.from({ length: count }, (_, index) => {
    const launchMode = Math.floor((corpus.length - bytes) * (index + 0.5) / count);
    return corpus.toString("utf8", launchMode, launchMode + bytes);
  });
}
