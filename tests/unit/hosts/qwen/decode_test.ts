import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { MAX_JSON_DEPTH } from "../../../../lib/core/limits.ts";
import { HOOKED_EVENTS } from "../../../../lib/hosts/qwen/event_names.ts";
import { findExceededJsonLimit } from "../../../../lib/hosts/json_limits.ts";
import { parsePayloadText } from "../../../../lib/hosts/payload.ts";
import { decodeQwenRequests } from "../../../support/requests.ts";

const SEEDED = { seed: 7, numRuns: 400 };
const FIELDS = [
  ...[
    "prompt",
    "cwd",
    "timestamp",
    "session_id",
    "tool_name",
    "tool_input",
    "tool_response",
    "tool_calls",
  ],
  ...[
    "error",
    "llmContent",
    "returnDisplay",
    "response_parts",
    "functionResponse",
    "response",
    "text",
    "command",
  ],
  ...["directory", "file_path", "content", "status", "__proto__"],
];
const { fields } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom("monitor", "write_file", "skill"),
    tie("fields"),
    fc.array(tie("value"), { maxLength: 2 }),
  ),
  fields: fc.dictionary(fc.constantFrom(...FIELDS), tie("value"), { maxKeys: 8 }),
}));

Deno.test("decodeRequests() returns events of the named kind or unreadable ones, whatever the fields hold", () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(HOOKED_EVENTS)), fields, (name, rest) => {
      const requests = decodeQwenRequests({ ...rest, hook_event_name: name });
      assert(requests.length > 0 || name === "PostToolBatch");
      assert(
        requests.every(({ event }) => [HOOKED_EVENTS[name], "unreadable"].includes(event.kind)),
      );
    }),
    SEEDED,
  );
});

Deno.test("parsePayloadText() still names the session and the event of a cut payload", () => {
  const head = '{"session_id":"s1","hook_event_name":"Stop",';
  fc.assert(
    fc.property(fields, fc.nat(), (rest, cut) => {
      const tail = `"x":${JSON.stringify(rest)}}`;
      assertEquals(parsePayloadText(head + tail.slice(0, cut % tail.length)).fields, {
        session_id: "s1",
        hook_event_name: "Stop",
      });
    }),
    SEEDED,
  );
});

Deno.test("findExceededJsonLimit() counts brackets outside strings only", () => {
  const noise = fc.string({ unit: fc.constantFrom("[", "]", '"', "\\", "{") });
  fc.assert(
    fc.property(noise, (text) => {
      const nested = (depth) =>
        `${"[".repeat(depth)}${JSON.stringify(text)},[]${"]".repeat(depth)}`;
      assertEquals(findExceededJsonLimit(nested(MAX_JSON_DEPTH - 1)), undefined);
      assert(findExceededJsonLimit(nested(MAX_JSON_DEPTH)));
    }),
    { seed: 7, numRuns: 60 },
  );
});
