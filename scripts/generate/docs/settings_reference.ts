import { SETTING_ENTRIES } from "../../../lib/config/table.ts";

const formatCode = (value: unknown) => value === undefined || value === "" ? "" : `\`${value}\``;

/** The Markdown of docs/settings-reference.md. */
export function renderSettings(): string {
  const rows = SETTING_ENTRIES.map(([key, setting]) => {
    const variables = [setting.variable, setting.legacyVariable?.name].map(formatCode).filter(
      Boolean,
    )
      .join(", ");
    const cells = [
      formatCode(key),
      variables,
      formatCode(setting.default),
      formatCode(setting.protectValue),
      setting.type.expectedValues,
      setting.description,
    ];
    return `| ${cells.join(" | ")} |`;
  });
  return `# Settings reference

Generated from \`lib/config/table.ts\` by \`deno task generate\`. [Settings](settings.md) explains the files and who may change what. Modes are listed from the loosest to the strictest.

<!-- deno-fmt-ignore -->
| Key | Variable | Default | Under \`protect\` | Values | Meaning |
| --- | --- | --- | --- | --- | --- |
${rows.join("\n")}
`;
}
