// One lazily imported module, so that users without agent-sec-cli load none of these files.
export { createCliClient } from "./client.ts";
export { combineEngines } from "./combined_engine.ts";
export { createCliEngine } from "./engine.ts";
