import { subtle } from 'picnic-pq/webcrypto';
import { sampleBytes, utf8 } from '../support/helpers.ts';

export const name = 'picnic-L1-FS';
export const message = utf8('a message');
export const seed = sampleBytes('webcrypto', 32);

export async function seededPair(extractable = true) {
  const privateKey = await subtle.importKey('raw-seed', seed, name, extractable, ['sign']);
  return { privateKey, publicKey: await subtle.getPublicKey(privateKey, ['verify']) };
}

/** Asserts that `promise` rejects with Web Crypto's error of this name. */
export async function expectFailure(promise: Promise<unknown>, errorName: string, text = /./) {
  await expect(promise).rejects.toMatchObject({
    name: errorName,
    message: expect.stringMatching(text),
  });
  if (errorName !== 'TypeError') {
    await expect(promise).rejects.toBeInstanceOf(DOMException);
  }
}
