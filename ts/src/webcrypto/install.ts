import { failure } from './failures.ts';
import { createMethods } from './methods.ts';
import { createPlatform, type Method, methodOf } from './platform.ts';

// A registered symbol, so that the ESM and CommonJS builds see each other's work.
const INSTALLED = Symbol.for('picnic-pq.installed');

/**
 * Adds Picnic to the global `crypto.subtle`, and defines `SubtleCrypto.supports`, for code that
 * cannot import ours. A second call does nothing.
 *
 * @throws `NotSupportedError` where there is no `crypto.subtle`, as on a page over plain HTTP.
 * @example
 * ```js
 * import { install } from 'picnic-pq/webcrypto';
 *
 * install();
 * const { privateKey } = await crypto.subtle.generateKey('picnic-L1-FS', false, ['sign']);
 * privateKey.algorithm.name; // => 'picnic-L1-FS'
 * ```
 */
export function install(): void {
  const subtle: SubtleCrypto | undefined = globalThis.crypto?.subtle;
  if (!subtle) {
    throw failure(
      'NotSupportedError',
      'There is no crypto.subtle to add Picnic to; browsers have it only on HTTPS and localhost. ' +
        "Use the `subtle` that 'picnic-pq/webcrypto' exports instead.",
    );
  }
  if (INSTALLED in subtle) {
    return;
  }
  const originals = new Map<string, Method | undefined>();
  const platform = createPlatform((name) =>
    originals.has(name) ? originals.get(name) : methodOf(subtle, name),
  );
  for (const [name, method] of Object.entries(createMethods(platform))) {
    originals.set(name, methodOf(subtle, name));
    const owner = name === 'supports' ? globalThis.SubtleCrypto : subtle;
    if (owner) {
      Object.defineProperty(owner, name, { value: method, writable: true, configurable: true });
    }
  }
  Object.defineProperty(subtle, INSTALLED, { value: true, configurable: true });
}
