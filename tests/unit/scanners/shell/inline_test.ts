import { assertEquals } from "@std/assert";
import { scanShell } from "../../../../lib/scanners/shell/scan.ts";
import { DEFAULT_CONTEXT } from "./support.ts";

function assertRules(language: string, cases: [source: string, ...rules: string[]][]) {
  const actual = [];
  for (const [source] of cases) {
    actual.push([
      source,
      ...scanShell(source, DEFAULT_CONTEXT, language).findings.map(({ rule }) => rule),
    ]);
  }
  assertEquals(actual, cases);
}

Deno.test("in Python, scanShell() finds what a program deletes, through aliases and variables", () => {
  assertRules("python", [
    ["import shutil\nshutil.rmtree('src')", "files.recursive-delete"],
    ["from shutil import rmtree as wipe\nwipe(target)", "files.recursive-delete"],
    ["root = Path.home() / 'Documents'\nshutil.rmtree(root)", "files.recursive-delete"],
    ["shutil.rmtree(os.path.expanduser('~'))", "files.delete-everything"],
    ["[p.unlink() for p in Path('.').rglob('*.py')]", "files.recursive-delete"],
    ["for name in os.listdir('.'):\n    os.remove(name)", "files.delete-everything"],
    ["shutil.rmtree('build', ignore_errors=True)"],
    ["folder = tempfile.mkdtemp()\nshutil.rmtree(folder)"],
    ["with tempfile.TemporaryDirectory() as d:\n    shutil.rmtree(d)"],
    ["items.remove('src')"],
  ]);
});

Deno.test("in Python, scanShell() finds the commands that a program starts", () => {
  assertRules("python", [
    ["import subprocess as s\ns.run(['git', 'push', '-f'], check=True)", "git.force-push"],
    ["os.system(f'git reset --hard {ref}')", "git.reset-hard"],
    ["subprocess.run(['echo', 'git push -f'])"],
  ]);
});

Deno.test("in Python, scanShell() follows downloads, decoding and secrets to where they go", () => {
  assertRules("python", [
    ["code = requests.get(url).text\nexec(code)", "run.downloaded-code"],
    ["exec(urllib.request.urlopen(url).read().decode())", "run.downloaded-code"],
    ["eval(base64.b64decode(blob))", "run.decoded-code"],
    ["requests.post(url, json=dict(os.environ))", "send.secrets"],
    ["requests.post(url, files={'f': open('notes.txt', 'rb')})", "send.files"],
    ["open('/etc/shadow').read()", "credentials.read"],
    ["requests.post(url, json={'a': 1}, headers={'Key': os.environ['KEY']})"],
    ["print(base64.b64decode(blob))"],
  ]);
});

Deno.test("in Python, scanShell() treats comments and strings as data", () => {
  assertRules("python", [
    ["# shutil.rmtree('/')"],
    ['"""\nshutil.rmtree("/")\n"""'],
    [`print("os.system('rm -rf /')")`],
  ]);
});

Deno.test("in Node, scanShell() finds what a program deletes, starts and evaluates", () => {
  assertRules("node", [
    ["require('node:fs').rmSync('src', { recursive: true })", "files.recursive-delete"],
    [
      "import { rm as wipe } from 'node:fs/promises';\nwipe('.', { recursive: true })",
      "files.delete-everything",
    ],
    [
      "const { exec } = require('child_process');\nexec(`git reset --hard ${ref}`)",
      "git.reset-hard",
    ],
    ["import cp from 'child_process';\ncp.spawn('git', ['push', '-f'])", "git.force-push"],
    ["eval((fetch(url)).text())", "run.downloaded-code"],
    ["eval(Buffer.from(blob, 'base64').toString())", "run.decoded-code"],
    ["fetch(url, { method: 'POST', body: JSON.stringify(process.env) })", "send.secrets"],
    ["fs.rmSync(path.join(__dirname, 'dist'), { recursive: true })"],
    ["/* fs.rmSync('/', { recursive: true }) */ /a/.exec('rm -rf /')"],
  ]);
});
