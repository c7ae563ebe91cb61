/** The manifest is generated from this: run `deno task generate` after changing it. */
export const VERSION = "0.2.0";

// The bundler defines this. It does not exist when the source runs directly.
declare const MIRROR_BUILD: boolean | undefined;

const mirrored = typeof MIRROR_BUILD !== "undefined" && MIRROR_BUILD;

/** Names the embedded Deno version. That of the mirror build gets no security fixes. */
export const RUNTIME = `Deno ${Deno.version.deno}${mirrored ? ", mirror build" : ""}`;
