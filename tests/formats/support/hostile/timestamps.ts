import { createPublicKey } from 'node:crypto';
import {
  bytes,
  edited,
  generalizedTime,
  integer,
  repeated,
  SET,
  SIGNATURE,
  sequence,
  tlv,
  UTF8,
  valueAt,
} from '../der.ts';
import { certifyCa, classicalKey, type Holder, type SigningKey } from '../holders.ts';
import {
  attaching,
  certifyTsa,
  granting,
  imprintOf,
  signatureValueOf,
  tokenBy,
  withTokens,
} from '../timestamps.ts';
import { FULL, type Hostile, times } from './parts.ts';
import type { Genuine } from './readers.ts';

/** The RSA key that is slowest to verify with: its exponent is as long as its modulus. */
function slowRsaKey(): SigningKey {
  const [n, e] = [0xff, 0xdd].map((byte) => Buffer.alloc(384, byte).toString('base64url'));
  const key = createPublicKey({ key: { kty: 'RSA', n, e }, format: 'jwk' });
  return {
    ...classicalKey('RSA'),
    publicKeyInfo: key.export({ type: 'spki', format: 'der' }),
    sign: () => new Uint8Array(384).fill(0x55),
  };
}

const signerOf = ({ signature }: Genuine) => valueAt(signature, SIGNATURE.signer);
const tokenFor = (genuine: Genuine, stamper: Holder, terms = {}) =>
  tokenBy(stamper, imprintOf(signatureValueOf(signerOf(genuine))), terms);

/** Anyone can copy a genuine signer, and give each copy stamps of their own. */
function withMostTokens(genuine: Genuine, token: (at: number) => Uint8Array): Uint8Array {
  const stamped = (copy: number) =>
    attaching(...times(4, (at) => token(4 * copy + at)))(signerOf(genuine));
  return edited(genuine.signature, SIGNATURE.signers, tlv(SET, ...times(16, stamped)));
}

const atSecond = (at: number) => ({ genTime: generalizedTime(new Date(Date.now() + 1000 * at)) });

export const STAMPED_SIGNATURES: Hostile[] = [
  {
    name: '64 tokens by a forged authority',
    make: (genuine) => {
      const stamper = certifyTsa(classicalKey('P-521'), genuine.issuer);
      return withMostTokens(genuine, (at) => {
        const certificate = bytes(stamper.certificate).fill(at, 9000, 9002);
        return tokenFor(genuine, { ...stamper, certificate });
      });
    },
  },
  {
    name: '64 forged tokens by a genuine one',
    make: (genuine) => {
      const stamper = certifyTsa(classicalKey('P-521'), genuine.issuer);
      const forger = { ...stamper, key: classicalKey('P-521') };
      return withMostTokens(genuine, (at) => tokenFor(genuine, forger, atSecond(at)));
    },
  },
  {
    name: '64 tokens by the slowest RSA key',
    make: (genuine) => {
      const key = slowRsaKey();
      const root = certifyCa('R', key);
      return withMostTokens(genuine, () => tokenFor(genuine, certifyTsa(key, root)));
    },
  },
  {
    name: '4 tokens with 31 CAs of one name',
    make: (genuine) => {
      const cas = times(31, () => certifyCa('R', classicalKey('P-521')));
      const stamper = certifyTsa(classicalKey('P-521'), cas[0]);
      const certificates = [stamper, ...cas].map(({ certificate }) => certificate);
      const tokens = times(4, (at) =>
        tokenFor(genuine, stamper, { certificates, ...atSecond(at) }),
      );
      return withTokens(genuine.signature, ...tokens);
    },
  },
  {
    name: '64 tokens with 8 CAs of one name',
    make: (genuine) => {
      const cas = times(8, () => certifyCa('R', classicalKey('P-521')));
      const stamper = certifyTsa(classicalKey('P-521'), cas[0]);
      const certificates = [stamper, ...cas].map(({ certificate }) => certificate);
      return withMostTokens(genuine, (at) =>
        tokenFor(genuine, stamper, { certificates, ...atSecond(at) }),
      );
    },
  },
  {
    name: 'millions of tokens',
    make: ({ signature }) => withTokens(signature, repeated('3000', FULL / 2)),
  },
];

export const REPLIES: Hostile[] = [
  {
    name: 'a refusal in 300,000 sentences',
    make: () => sequence(sequence(integer(2), sequence(repeated('0c0141', 300_000)))),
    refusal: /refused the request|limit of values/,
  },
  {
    name: 'a refusal of a million control characters',
    make: () => sequence(sequence(integer(2), sequence(tlv(UTF8, repeated('1b', 1_000_000))))),
    refusal: /^.{20,600}$/,
  },
  {
    name: 'a reply with 400,000 certificates',
    make: (genuine) => {
      const certificates = [repeated('3000', 400_000)];
      return granting(tokenFor(genuine, genuine.issuer, { certificates }));
    },
    refusal: /limit of values/,
  },
  { name: 'a reply of 16 MiB', make: () => sequence(new Uint8Array(FULL)), refusal: /1 MiB/ },
];
