import { type Bytes, copy, latin1 } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { keyIdentifierOf } from '../formats/public-key-info.ts';
import { once } from '../runtime/once.ts';

/** Keys that are trusted by themselves, each once. */
export class KeyPool {
  readonly #byBytes = new Map<string, Key>();
  readonly #byIdentifier = once(
    () =>
      new Map(
        Array.from(this.#byBytes.values(), (key) => [latin1(keyIdentifierOf(key)), key.bytes]),
      ),
  );

  constructor(publicKeys: readonly Bytes[]) {
    for (const publicKey of publicKeys) {
      const { scheme, bytes } = toKey(publicKey, 'publicKey');
      this.#byBytes.set(latin1(bytes), { scheme, bytes: copy(bytes) });
    }
  }

  get size(): number {
    return this.#byBytes.size;
  }

  get all(): Uint8Array[] {
    return Array.from(this.#byBytes.values(), ({ bytes }) => bytes);
  }

  /** The pool's own copy of a key, if it has that key. */
  find(publicKey: Uint8Array): Uint8Array | undefined {
    return this.#byBytes.get(latin1(publicKey))?.bytes;
  }

  withIdentifier(keyIdentifier: Uint8Array): Uint8Array | undefined {
    return this.#byIdentifier().get(latin1(keyIdentifier));
  }
}
