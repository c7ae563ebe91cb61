import { type IssuePlaceholder, redactSpans } from "../../text/placeholders.ts";
import { type JsonContainer, type JsonLeaf, serializeForScan } from "./serialize_json.ts";
import type { CustomRule, SensitiveFinding } from "./types.ts";

/** The replacement keys and items of one container, by original key. */
interface Edits {
  keys: Map<JsonLeaf["key"], string>;
  items: Map<JsonLeaf["key"], unknown>;
}

interface LeafFindings {
  findings: SensitiveFinding[];
  getValue(finding: SensitiveFinding): string;
  redact(findings?: SensitiveFinding[], issuePlaceholder?: IssuePlaceholder): unknown;
}

/** Returns rules for the serialized `value` that apply `rules` to each leaf separately. */
export function createPerLeafRules(value: unknown, rules: CustomRule[]): CustomRule[] {
  const leaves: JsonLeaf[] = [];
  serializeForScan(value, (leaf) => leaves.push(leaf));
  return rules.map((rule) => ({
    ...rule,
    find: () =>
      leaves.flatMap(({ text, start }) =>
        rule.find(text).map((span) => ({ start: start + span.start, end: start + span.end }))
      ),
  }));
}

/**
 * Maps `serializedFindings` to the leaves of `value`, with one finding for each leaf that it
 * overlaps.
 */
export function mapFindingsToLeaves(
  value: unknown,
  serializedFindings: SensitiveFinding[],
): LeafFindings {
  const leafByFinding = new Map<SensitiveFinding, JsonLeaf>();
  let findingIndex = 0;
  serializeForScan(value, (leaf) => {
    const leafEnd = leaf.start + leaf.text.length;
    while (serializedFindings[findingIndex]?.end <= leaf.start) findingIndex++;
    for (let index = findingIndex; serializedFindings[index]?.start < leafEnd; index++) {
      const finding = serializedFindings[index];
      const start = Math.max(finding.start, leaf.start) - leaf.start;
      const end = Math.min(finding.end, leafEnd) - leaf.start;
      if (start < end) leafByFinding.set({ ...finding, start, end }, leaf);
    }
  });
  const allFindings = [...leafByFinding.keys()];
  return {
    findings: allFindings,
    getValue: (finding) => leafByFinding.get(finding)!.text.slice(finding.start, finding.end),
    redact: (findings = allFindings, issuePlaceholder) => {
      const findingsByLeaf = new Map<JsonLeaf, SensitiveFinding[]>();
      for (const finding of findings) {
        const leaf = leafByFinding.get(finding)!;
        if (!findingsByLeaf.has(leaf)) findingsByLeaf.set(leaf, []);
        findingsByLeaf.get(leaf)!.push(finding);
      }
      return findingsByLeaf.size === 0 ? value : redactLeaves(findingsByLeaf, issuePlaceholder);
    },
  };
}

/**
 * Returns the redacted value. Changed containers are copied, innermost first; the rest are shared.
 */
function redactLeaves(
  findingsByLeaf: Map<JsonLeaf, SensitiveFinding[]>,
  issuePlaceholder: IssuePlaceholder | undefined,
): unknown {
  const edits = new Map<JsonContainer, Edits>();
  for (const [{ container, key, isKey, text }, findings] of findingsByLeaf) {
    const newAncestors: JsonContainer[] = [];
    for (
      let ancestor: JsonContainer | undefined = container;
      ancestor && !edits.has(ancestor);
      ancestor = ancestor.parent
    ) {
      newAncestors.push(ancestor);
    }
    for (const ancestor of newAncestors.reverse()) {
      edits.set(ancestor, { keys: new Map(), items: new Map() });
    }
    edits.get(container)![isKey ? "keys" : "items"].set(
      key,
      redactSpans(text, findings, issuePlaceholder),
    );
  }
  const [[, root], ...inner] = edits;
  for (const [{ value, parent, key }, changes] of inner.reverse()) {
    edits.get(parent!)!.items.set(key, copyContainer(value, changes));
  }
  return root.items.get("");
}

function copyContainer(value: JsonContainer["value"], { keys, items }: Edits): unknown {
  if (Array.isArray(value)) return value.map((item, index) => items.get(index) ?? item);
  const keyCounts = new Map(Object.keys(value).map((key) => [key, 1]));
  // Two keys can be redacted to the same placeholder, so a suffix keeps both entries.
  const createUniqueKey = (key: string) => {
    keyCounts.set(key, (keyCounts.get(key) ?? 0) + 1);
    return keyCounts.get(key) === 1 ? key : `${key} (${keyCounts.get(key)})`;
  };
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      keys.has(key) ? createUniqueKey(keys.get(key)!) : key,
      items.get(key) ?? item,
    ]),
  );
}
