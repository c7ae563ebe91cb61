import { dirname } from "pathe";
import type { Installer } from "../adapter.ts";
import { createHostProgram } from "../host_program.ts";
import { installExtension, uninstallExtension } from "./install.ts";

export const installer: Installer = {
  async install(sourceDirectory, { paths }) {
    const installed = await installExtension(
      createHostProgram("qwen"),
      dirname(sourceDirectory),
      paths.qwenHome,
    );
    const binaryDirectory = `${installed}/bin`;
    return { binaryDirectory, hookPath: `${binaryDirectory}/agent-sec-hook`, remainingSteps: [] };
  },
  uninstall: ({ paths }) => uninstallExtension(createHostProgram("qwen"), paths.qwenHome),
};
