import { keygen, PicnicError, sign } from 'picnic-pq';
import { utf8 } from '../../support/helpers.ts';

export const { secretKey, publicKey } = keygen('picnic-L1-full');
export const message = utf8('pay 10 to Alice');
export const signature = sign(message, secretKey);

export const goodItem = { signature, message, publicKey };
export const badItem = { ...goodItem, signature: new Uint8Array() };

/** An endless source that tells how far it was pulled, and whether it was closed. */
export function endless<Item>(item: Item) {
  const source = {
    pulled: 0,
    isClosed: false,
    *[Symbol.iterator]() {
      try {
        for (;;) {
          source.pulled++;
          yield item;
        }
      } finally {
        source.isClosed = true;
      }
    },
  };
  return source;
}

export async function expectRejection(promise: Promise<unknown>, code: string): Promise<void> {
  await expect(promise).rejects.toBeInstanceOf(PicnicError);
  await expect(promise).rejects.toMatchObject({ code });
}
