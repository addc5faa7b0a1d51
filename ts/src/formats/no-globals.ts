/**
 * In Node, the tslib under the ASN.1 library copies its helpers onto the global object, where
 * nothing uses them. Importing us must add no global, so an entry imports this before all else.
 */

import { globalsBefore } from './globals-before.ts';
import '@peculiar/asn1-x509';

for (const name of Object.keys(globalThis)) {
  if (name.startsWith('__') && !globalsBefore.has(name)) {
    Reflect.deleteProperty(globalThis, name);
  }
}
