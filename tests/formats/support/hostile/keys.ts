import { repeated } from '../der.ts';
import { FULL, type Hostile, MIB, times } from './parts.ts';

const armoured = (body: string) =>
  `-----BEGIN PUBLIC KEY-----\n${body}\n-----END PUBLIC KEY-----\n`;

export const KEYS: Hostile[] = [
  {
    name: 'base64 between spaces',
    make: () => armoured('A '.repeat(FULL / 2)),
    refusal: /damaged/,
  },
  {
    name: 'base64 between escapes',
    make: () => armoured('A\\n'.repeat(FULL / 3)),
    refusal: /limit of values/,
  },
  {
    name: 'boundaries on one line',
    make: () => '#-----BEGIN A-----'.repeat(FULL / 18),
    refusal: /1024 PEM/,
  },
  { name: '12,000 escapes', make: () => armoured('A\\n'.repeat(12_000)), refusal: /damaged/ },
  {
    name: '12,000 digits of base64url',
    make: () => `MA${'_-'.repeat(6000)}`,
    refusal: /neither DER nor PEM/,
  },
  { name: 'only dashes', make: () => '-'.repeat(FULL), refusal: /neither DER nor PEM/ },
  { name: 'only spaces', make: () => ' '.repeat(FULL), refusal: /neither DER nor PEM/ },
  {
    name: 'hex between colons',
    make: () => '30:'.repeat(FULL / 3),
    refusal: /limit of values/,
  },
  { name: 'bare base64url', make: () => 'MA_-'.repeat(FULL / 4), refusal: /limit of values/ },
  {
    name: 'no text at all',
    make: () => repeated('ff80c3', FULL / 3),
    refusal: /neither DER nor PEM/,
  },
  {
    name: 'JSON of millions of objects',
    make: () => `{"a":[${'{},'.repeat(FULL / 3)}0]}`,
    refusal: /limit of values/,
  },
  {
    name: 'JSON of 6,500 members',
    make: () => `{${times(6500, (at) => `"k${at}":0`).join()}}`,
    refusal: /kty/,
  },
  {
    name: 'a JWK of 16 MiB',
    make: () => `{"kty":"AKP","alg":"picnic3-L1","pub":"${'_-'.repeat(FULL / 2)}"}`,
    refusal: /too long/,
  },
  { name: 'a byte too many', make: () => new Uint8Array(16 * MIB + 1), refusal: /16 MiB/ },
];
