/** The globals as they were before no-globals.ts loaded the ASN.1 library. */
export const globalsBefore: ReadonlySet<string> = new Set(Object.keys(globalThis));
