import type { TypedFinding, ValueScan } from "../core/scan.ts";
import type { StructuredScan } from "../scanners/sensitive/structured.ts";
import { clipJson } from "../text/clip_json.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { mapStrings } from "../text/map_strings.ts";
import type { IssuePlaceholder } from "../text/placeholders.ts";
import { truncateText } from "../text/truncate.ts";

const MAX_LABEL_LENGTH = 200;
/** Characters scanned past the stored excerpt, so that a value at its end is seen whole. */
const SCAN_MARGIN = 256;

export interface SensitiveScanner {
  scanSensitive(value: unknown): Promise<StructuredScan>;
  scanAtMaximumRecall(value: unknown): Promise<StructuredScan>;
}

/**
 * Redacts one event's text for the audit log, for messages and for agent-sec-cli. It uses the
 * built-in scanner under every engine. A method returns undefined if a scan is incomplete.
 */
export class Redactor {
  readonly #scanner: SensitiveScanner;
  readonly #placeholdersByValue = new Map<string, string>();

  constructor(scanner: SensitiveScanner) {
    this.#scanner = scanner;
  }

  /** Redacts `value` from now on too. agent-sec-cli can report values that only its rules know. */
  addKnownValue(value: string, placeholder: string): void {
    this.#placeholdersByValue.set(value, placeholder);
  }

  redactKnownValues(text: string): string {
    return replaceValues(text, this.#placeholdersByValue);
  }

  /** Returns a copy of the JSON `value` with every finding replaced. */
  async redactValue(value: unknown): Promise<unknown> {
    // The guard that requested the scan reports its failure; here it only drops the text.
    const scan = await this.#scanner.scanSensitive(value).catch(() => undefined);
    return scan?.status === "complete" ? scan.redact() : undefined;
  }

  async redactText(text: string): Promise<string | undefined> {
    const redacted = await this.redactValue(text);
    return typeof redacted === "string" ? this.redactKnownValues(redacted) : undefined;
  }

  /** Returns the start of `value` for storage, redacted at maximum recall. */
  async redactExcerpt(value: unknown): Promise<unknown> {
    const redacted = await this.redactValue(value);
    const excerpt = clipJson(redacted, (text) => this.redactKnownValues(text), SCAN_MARGIN);
    return clipJson(await this.#redactAtMaximumRecall(excerpt), (text) => text);
  }

  /** Returns `text` as one short redacted line, which names something in a message. */
  async formatLabel(text: string | undefined): Promise<string | undefined> {
    const redacted = text === undefined ? undefined : await this.redactText(text);
    return redacted && escapeControlCharacters(truncateText(redacted, MAX_LABEL_LENGTH));
  }

  /** Redacts a result of {@link formatLabel} further, for storage. */
  async redactStoredLabel(label: string | undefined): Promise<string | undefined> {
    if (!label) return label;
    return await this.#redactAtMaximumRecall(this.redactKnownValues(label)) as string | undefined;
  }

  /**
   * Returns a function that copies `value` with only `findings` replaced by issued placeholders, or
   * undefined if a finding has no location.
   */
  async prepareMasking(
    value: unknown,
    scan: ValueScan,
    findings: TypedFinding[],
  ): Promise<((issuePlaceholder: IssuePlaceholder) => unknown) | undefined> {
    const builtinScan = await this.#scanner.scanSensitive(value);
    const cliFindings = new Set(findings);
    const builtinFindings = builtinScan.findings.filter((finding) => cliFindings.delete(finding));
    const cliValues = [...cliFindings].map((
      finding,
    ) => [scan.getValue(finding) ?? "", finding.type]);
    if (cliValues.some(([cliValue]) => cliValue === "")) return undefined;
    return (issuePlaceholder) => {
      const masked = builtinScan.redact(builtinFindings, issuePlaceholder);
      if (cliValues.length === 0) return masked;
      const placeholders = new Map(
        cliValues.map(([each, type]) => [each, issuePlaceholder(each, type)]),
      );
      const replaceCliValues = (text: string) => replaceValues(text, placeholders);
      const result = mapStrings(masked, replaceCliValues);
      // A number, or a match that spans a key and its value, is in no single string.
      const text = flattenJson(result);
      return replaceCliValues(text) === text ? result : replaceCliValues(text);
    };
  }

  async #redactAtMaximumRecall(value: unknown): Promise<unknown> {
    const scan = await this.#scanner.scanAtMaximumRecall(value);
    return scan.status === "complete" ? scan.redact() : undefined;
  }
}

/** Replaces each key of `placeholdersByValue` in `text`, the longest first. */
function replaceValues(text: string, placeholdersByValue: ReadonlyMap<string, string>): string {
  return [...placeholdersByValue].sort(([first], [second]) => second.length - first.length)
    .reduce((redacted, [value, placeholder]) => redacted.replaceAll(value, placeholder), text);
}
