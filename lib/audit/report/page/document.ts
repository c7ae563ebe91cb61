import type { Language } from "../../../core/localized.ts";
import { VERSION } from "../../../core/version.ts";
import { REPORT_MESSAGES } from "../../../messages/report.ts";
import { formatLocalTime } from "../../local_time.ts";
import { html, Markup } from "./html.ts";
import { STYLE } from "./style.ts";

interface PageContent {
  title: string;
  /** The ISO time at which the reported period starts. */
  startTime: string;
  /** Follows the start time in the header. */
  subtitle: Markup;
  headline: string;
  main: Markup;
  script?: string;
}

/** Renders one offline page, whose CSP allows only its own style and script. */
export async function renderDocument(content: PageContent, language: Language): Promise<string> {
  const { title, startTime, subtitle, headline, main, script } = content;
  const scriptSource = script === undefined ? "'none'" : await computeCspHash(script);
  const policy = `default-src 'none'; style-src ${await computeCspHash(STYLE)}; ` +
    `script-src ${scriptSource}; base-uri 'none'; form-action 'none'`;
  const page = html`
    <html lang="${language}">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>agent-sec · ${title} · ${formatLocalTime(startTime)}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <div class="heading">
            <h1><b>agent-sec</b> ${title}</h1>
            <p class="muted">${formatLocalTime(startTime)} ${formatTimeZone(
              startTime,
            )} ${subtitle}</p>
          </div>
          <p class="headline">${headline}</p>
        </header>
        <main>${main}</main>
        <footer class="muted">agent-sec ${VERSION} · ${REPORT_MESSAGES[language].footer}</footer>
        ${script !== undefined && new Markup(`<script>${script}</script>`)}
      </body>
    </html>
  `;
  return `<!doctype html>${page.source}`;
}

/** Renders a row of cards. A card has the colour of `className` if its count is above zero. */
export function renderTotals(totals: [name: string, count: number, className?: string][]): Markup {
  const cards = totals.map(([name, count, className]) =>
    html`
      <div class="card ${count > 0 && className}">
        <dt>${name}</dt>
        <dd>${count}</dd>
      </div>
    `
  );
  return html`<dl class="totals">${cards}</dl>`;
}

export function renderCard(title: string, body: Markup | Markup[], legend: Markup[] = []): Markup {
  return html`
    <section class="card">
      <div class="heading"><h2>${title}</h2><ul class="legend">${legend}</ul></div>
      ${body}
    </section>
  `;
}

export function renderLegendKey(className: string, name: string): Markup {
  return html`<li><span class="cell ${className}"></span>${name}</li>`;
}

/** The CSP forbids style attributes, so a bar's width is an SVG attribute. */
export function renderBar(count: number, maxCount: number): Markup {
  const width = (100 * count / Math.max(maxCount, 1)).toFixed(1);
  return html`
    <svg aria-hidden="true">
      <rect width="${width}%" height="100%" rx="3" />
    </svg>
  `;
}

async function computeCspHash(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}

/** Returns the local UTC offset at `timestamp`, since the page may be read in another zone. */
function formatTimeZone(timestamp: string): string {
  const offset = /[+-]\d{4}/.exec(new Date(timestamp).toTimeString())?.[0];
  return offset === "+0000" ? "UTC" : `UTC${offset}`;
}
