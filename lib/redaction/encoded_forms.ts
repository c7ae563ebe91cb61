import { toBase64 } from "@exodus/bytes/base64.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { tryOrUndefined } from "../platform/files.ts";

/** Returns what a program reads if `value` is written in a URL or between double quotes. */
export function listDecodedForms(value: string): string[] {
  const forms = [
    tryOrUndefined(() => decodeURIComponent(value)) ?? value,
    value.replace(/\\(["$`\\/])/g, "$1"),
  ];
  return forms.filter((form) => form !== value);
}

/** Returns `value` as URLs, JSON, shells, HTML and hex dumps write it, where that differs from `value`. */
export function listEscapedForms(value: string): string[] {
  const component = encodeURIComponent(value.toWellFormed());
  const strictComponent = component.replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const forms = new Set([
    component,
    strictComponent,
    strictComponent.replaceAll("%2F", "/"),
    strictComponent.replace(/%../g, (escape) => escape.toLowerCase()),
    strictComponent.replaceAll("%20", "+"),
    new URLSearchParams({ "": value }).toString().slice(1),
    JSON.stringify(value).slice(1, -1),
    bytesToHex(utf8ToBytes(value)),
    // Shells: between double quotes, as `export -p` prints it, and unquoted, as `printf %q` does.
    value.replace(/["$`\\]/g, "\\$&"),
    value.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, "\\$&"),
    value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  ]);
  forms.delete(value);
  return [...forms];
}

/**
 * Returns the base64 characters that depend on `value` alone, for each of the three offsets that it
 * can have in the encoded data, in both alphabets.
 */
export function listBase64Forms(value: string): string[] {
  const forms = [0, 1, 2].flatMap((offset) => {
    const bytes = utf8ToBytes(" ".repeat(offset) + value);
    const form = toBase64(bytes).slice(Math.ceil(offset * 4 / 3), Math.floor(bytes.length * 4 / 3));
    return [form, form.replaceAll("+", "-").replaceAll("/", "_")];
  });
  return [...new Set(forms)];
}
