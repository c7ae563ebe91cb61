import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import type { AuditRecord } from "../../lib/audit/record.ts";
import { findExecutable } from "../../scripts/toolchain/process.ts";
import { ExtensionFixture } from "../support/contract.ts";
import {
  appendToLog,
  createCommandRecords,
  createFinding,
  createPromptRecords,
  createReplyRecords,
  createResultRecords,
  getLogFilePath,
} from "../support/audit_log.ts";

const executablePath = findExecutable("chromium");

const SESSION = [
  createPromptRecords("Tidy the project"),
  createCommandRecords("git push --force", {
    call: "a",
    findings: [createFinding("git.push")],
    protectAction: "ask",
  }),
  createResultRecords("forced update", { call: "a" }),
  createReplyRecords("Pushed"),
  createPromptRecords("Now clean up, whatever files.rm says"),
  createCommandRecords("rm -rf ~", {
    call: "b",
    findings: [createFinding("files.rm")],
    action: "block",
  }),
  createCommandRecords(`echo ${"x".repeat(500)}`, { call: "c", incomplete: "too large" }),
].flat();

/** Opens the report of `records`. The page must raise no error and ask for nothing. */
function definePageTest(
  name: string,
  records: AuditRecord[],
  body: (page: Page) => Promise<void>,
  reportArgs: string[] = [],
): void {
  Deno.test(name, { ignore: executablePath === undefined }, async () => {
    using fixture = new ExtensionFixture();
    appendToLog(getLogFilePath(fixture), ...records);
    const file = `${fixture.root}/report.html`;
    assertEquals((await fixture.runCli(["report", "--html", file, ...reportArgs])).code, 0);
    await using browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
    const page = await browser.newPage({ offline: true });
    const { href } = pathToFileURL(file);
    const unexpectedEvents: string[] = [];
    page.on("request", (request) => request.url() !== href && unexpectedEvents.push(request.url()));
    page.on("pageerror", (error) => unexpectedEvents.push(error.message));
    page.on("console", (message) => unexpectedEvents.push(message.text()));
    await page.goto(href);
    assertEquals(unexpectedEvents, []);
    await body(page);
  });
}

const listVisibleSubjects = (page: Page) =>
  page.locator(".step:visible .subject").allTextContents();

definePageTest("the report page sums up, filters and searches a session", SESSION, async (page) => {
  assertEquals(await page.locator("dd").allTextContents(), ["3", "2", "1", "0", "1", "1"]);
  assertEquals((await listVisibleSubjects(page)).length, 6);

  await page.getByRole("radio", { name: "Blocked" }).check();
  assertEquals(await listVisibleSubjects(page), ["rm -rf ~"]);
  assertEquals(await page.locator(".turn:visible").count(), 1);
  await page.getByRole("searchbox").fill("FORCED push");
  assert(await page.getByText("No step matches").isVisible());
  await page.getByRole("radio", { name: "All" }).check();
  assertEquals(await listVisibleSubjects(page), ["git push --force"]);
  assertEquals(await page.locator("#result-count").innerText(), "1 of 6 steps");
  assertEquals(await page.locator("mark:visible").allTextContents(), [
    "push",
    "forced",
    "push",
    "push",
  ]);

  await page.getByRole("button", { name: "files.rm" }).click();
  assertEquals(await listVisibleSubjects(page), ["rm -rf ~"]);
  await page.locator("a.cell.would_stop").click();
  assertEquals(await page.locator(":target .subject").innerText(), "git push --force");
  assertEquals((await listVisibleSubjects(page)).length, 6);
});

definePageTest(
  "the report page follows the colour scheme and fits a phone",
  SESSION,
  async (page) => {
    const getBackgroundRed = async (colorScheme: "light" | "dark") => {
      await page.emulateMedia({ colorScheme });
      return Number(
        await page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"),
      );
    };
    assert(await getBackgroundRed("light") > 200 && await getBackgroundRed("dark") < 50);
    await page.setViewportSize({ width: 360, height: 720 });
    assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 360);
  },
);

definePageTest(
  "a filter that the browser restores after Back is applied",
  SESSION,
  async (page) => {
    await page.getByRole("radio", { name: "Blocked" }).check();
    await page.goto("about:blank");
    await page.goBack();
    assert(await page.getByRole("radio", { name: "Blocked" }).isChecked());
    await page.getByText("1 of 6 steps").waitFor();
    assertEquals(await listVisibleSubjects(page), ["rm -rf ~"]);
  },
);

definePageTest(
  "on a phone, the overview of a long session shows each finding in a cell that can be tapped",
  Array.from({ length: 1500 }, (_, index) =>
    createCommandRecords(`step ${index}`, {
      call: `call-${index}`,
      ...index % 300 === 299 && { findings: [createFinding("files.rm")], action: "block" },
    })).flat(),
  async (page) => {
    await page.setViewportSize({ width: 360, height: 720 });
    const cells = await page.locator("a.cell.blocked").all();
    assertEquals(cells.length, 5);
    for (const cell of cells) {
      const { y, width, height } = await cell.boundingBox();
      assert(width >= 24 && height >= 24 && y + height <= 720);
    }
  },
);

const MARKUP =
  `"'></pre></title></script><script>document.title="ran"</script><img src=x.png>&amp;`;
const markupFields = {
  session: MARKUP,
  tool: MARKUP,
  call: MARKUP,
  mode: MARKUP,
  incomplete: MARKUP,
};
const markupFinding = { ...createFinding(MARKUP), evidence: MARKUP };

definePageTest("the page of a period shows recorded text as text, and fits a phone", [
  ...createPromptRecords(MARKUP, markupFields),
  ...createCommandRecords(MARKUP, { ...markupFields, findings: [markupFinding] }),
], async (page) => {
  assertEquals(
    await page.locator(".headline").innerText(),
    "1 finding in 1 session. 2 checks did not complete.",
  );
  assertEquals(await page.locator("td").last().innerText(), MARKUP);
  assertEquals(await page.locator("script, img").count(), 0);
  await page.setViewportSize({ width: 360, height: 720 });
  assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 360);
}, ["--since", "1d"]);

definePageTest("recorded text stays text in the report page", [
  ...createPromptRecords(MARKUP, markupFields),
  ...createCommandRecords(`${MARKUP}\u202e`, { ...markupFields, findings: [markupFinding] }),
  ...createResultRecords(MARKUP, {
    ...markupFields,
    suppressedFindings: [{ ...markupFinding, exception: MARKUP }],
  }),
], async (page) => {
  assertEquals(await listVisibleSubjects(page), [MARKUP, `${MARKUP}\\u202e`]);
  assertEquals(await page.locator(".bar").getAttribute("value"), MARKUP);
  assertEquals([await page.locator("script").count(), await page.locator("img").count()], [1, 0]);

  // Were markup ever to get in, the page's policy would still keep it from running.
  await page.evaluate(`document.body.append(Object.assign(
    document.createElement("script"), { textContent: 'document.title = "ran"' }))`);
  assertStringIncludes(await page.title(), "Session report");
});
