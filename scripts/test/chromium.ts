import { getErrorMessage } from "../../lib/core/errors.ts";
import { captureOutput, findExecutable } from "../toolchain/process.ts";

/** Installs Debian's Chromium for the test of the HTML report, if it is missing and we run as root. */
export async function ensureChromium(): Promise<void> {
  if (findExecutable("chromium")) return;
  const apt = findExecutable("apt-get");
  if (apt === undefined || Deno.uid() !== 0) {
    return console.log("Chromium is not on PATH, so the browser test will be skipped");
  }
  console.log("Installing Chromium with apt-get");
  const options = { env: { DEBIAN_FRONTEND: "noninteractive" } };
  try {
    await captureOutput(apt, ["update"], options);
    await captureOutput(apt, ["install", "-y", "--no-install-recommends", "chromium"], options);
  } catch (error) {
    console.log(
      `Cannot install Chromium, so the browser test will be skipped: ${getErrorMessage(error)}`,
    );
  }
}
