import { escapeControlCharacters } from "../../../text/control_characters.ts";

/** Trusted HTML. Every other value in a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template tag that escapes `values` for element content and quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  const source = parts.map((part, index) =>
    part.replace(/\n\s*/g, "\n") + renderContent(values[index])
  );
  return new Markup(source.join(""));
}

function renderContent(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(renderContent).join("");
  // Bidirectional control characters could make a command display as a different one.
  const escapedControls = String(content).replace(/[^\n\t]+/g, escapeControlCharacters);
  return escapedControls.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
