import fc from 'fast-check';
import { fingerprint, PicnicError, sign } from 'picnic-pq';
import { signJws, verifyJws } from 'picnic-pq/jws';
import * as inNode from '../../ts/src/formats/platform/base64url-node.ts';
import * as inPages from '../../ts/src/formats/platform/base64url-web.ts';
import { otherRoleOf } from '../../ts/src/formats/reserved-messages.ts';
import { keysOf } from '../formats/support/parties.ts';
import { expectRejection, sets, utf8 } from '../support/helpers.ts';
import {
  alice,
  bob,
  forged,
  fromPart,
  newCosigner,
  signing,
  toPart,
  type,
  verifying,
} from './support.ts';

const refuses = (token, code, options = {}, message = /./) =>
  expectRejection(async () => verifyJws(await token, { ...verifying, ...options }), code, message);
const atSecond = (seconds: number) => new Date(1000 * seconds);

test.each(sets)(
  '$name signs claims, under a header that names it and its key',
  async ({ name }) => {
    const { secretKey, publicKey } = keysOf('Alice', name);
    const token = await signJws({ sub: 'Zoë', list: [1, null] }, { ...signing, secretKey });
    expect(fromPart(token.split('.')[0])).toEqual({
      alg: name,
      kid: fingerprint(publicKey),
      typ: type,
    });
    const verified = await verifyJws(token, { publicKey, type });
    const { iat } = verified.claims;
    const jti = expect.stringMatching(/^[\w-]{22}$/);
    expect(verified).toEqual({
      publicKey,
      claims: { sub: 'Zoë', list: [1, null], iat, exp: iat + 60, jti },
    });
    expect(Math.abs(iat - Date.now() / 1000)).toBeLessThan(60);
  },
);

test("each token has a jti of its own, unless it is given one, and the caller's claims stay", async () => {
  const claims = {};
  const jtiOf = async (given) =>
    (await verifyJws(await signJws(given, signing), verifying)).claims.jti;
  expect(await jtiOf(claims)).not.toBe(await jtiOf(claims));
  expect(claims).toEqual({});
  expect(await jtiOf({ jti: 'order 7' })).toBe('order 7');
});

test('a signer stands in for the key, and is checked', async () => {
  const signerOf = ({ secretKey }) => ({
    type,
    expiresIn: false,
    signer: { publicKey: alice.publicKey, sign: async (message) => sign(message, secretKey) },
  });
  const { claims } = await verifyJws(await signJws({}, signerOf(alice)), verifying);
  expect(claims.exp).toBeUndefined();
  await expectRejection(() => signJws({}, signerOf(bob)), 'ERR_BAD_SIGNATURE');
});

test('kid picks from a key set, also after the caller has changed it', async () => {
  const token = await signJws({}, signing);
  const publicKeys = [keysOf('Carol').publicKey, alice.publicKey];
  const signerAmong = async () => (await verifyJws(token, { publicKeys, type })).publicKey;
  expect(await signerAmong()).toEqual(alice.publicKey);
  publicKeys.reverse();
  expect(await signerAmong()).toEqual(alice.publicKey);
  publicKeys[0] = bob.publicKey;
  await expectRejection(signerAmong, 'ERR_WRONG_SIGNER');
});

describe('the header', () => {
  test.each([
    ['ERR_BAD_SIGNATURE', { alg: 'none' }],
    ['ERR_BAD_SIGNATURE', { alg: 'picnic-L1-FS' }],
    ['ERR_BAD_SIGNATURE', { alg: 'HS256' }],
    ['ERR_BAD_SIGNATURE', { alg: undefined }],
    ['ERR_WRONG_SIGNER', { kid: fingerprint(bob.publicKey) }],
    ['ERR_WRONG_SIGNER', { kid: null }],
    ['ERR_INVALID_FORMAT', { jwk: { kty: 'AKP' } }],
    ['ERR_INVALID_FORMAT', { jku: 'https://example.com/keys' }],
    ['ERR_INVALID_FORMAT', { x5c: [] }],
    ['ERR_INVALID_FORMAT', { x5u: '' }],
    ['ERR_INVALID_FORMAT', { crit: ['exp'] }],
    ['ERR_INVALID_FORMAT', { b64: false }],
    ['ERR_TOKEN_MISMATCH', { typ: 'other+jwt' }],
    ['ERR_TOKEN_MISMATCH', { typ: undefined }],
    ['ERR_TOKEN_MISMATCH', { typ: [type] }],
  ])('gives %s for %j, even under a genuine signature', (code, header) =>
    refuses(forged(header), code),
  );

  test.each([{ typ: 'application/TEST+jwt' }, { kid: undefined }, { unknown: 1 }])(
    'may have %j',
    async (header) => {
      expect((await verifyJws(forged(header, { a: 1 }), verifying)).claims).toEqual({ a: 1 });
    },
  );

  test('with a kid that was changed to another trusted key, or with no signature, is a forgery', async () => {
    const [header, payload, signature] = (await signJws({}, signing)).split('.');
    const changed = (change) => `${toPart({ ...fromPart(header), ...change })}.${payload}`;
    const both = { publicKey: undefined, publicKeys: [alice.publicKey, bob.publicKey] };
    const asBob = changed({ kid: fingerprint(bob.publicKey) });
    await refuses(`${asBob}.${signature}`, 'ERR_BAD_SIGNATURE', both);
    await refuses(`${changed({ alg: 'none' })}.`, 'ERR_BAD_SIGNATURE');
    await refuses(forged({ kid: undefined }), 'ERR_WRONG_SIGNER', both);
  });
});

describe('the claims', () => {
  test('hold from nbf until just before exp, give or take the tolerance', async () => {
    const token = forged({}, { nbf: 1000, exp: 2000 });
    const holdsAt = (seconds, clockTolerance?) =>
      verifyJws(token, { ...verifying, at: atSecond(seconds), clockTolerance }).then(
        () => true,
        ({ code }) => (code === 'ERR_TOKEN_EXPIRED' ? false : code),
      );
    const times = [[999.999], [1000], [1999.999], [2000], [994, 5], [995, 5], [2004, 5], [2005, 5]];
    expect(await Promise.all(times.map((time) => holdsAt(...time)))).toEqual([
      false,
      true,
      true,
      false,
      false,
      true,
      true,
      false,
    ]);
    await refuses(token, 'ERR_TOKEN_EXPIRED', {}, /expired at 1970-01-01T00:33:20/);
  });

  test('name an audience exactly if the verifier does', async () => {
    const token = await signJws({}, { ...signing, audience: ['shop', 'bank'] });
    await verifyJws(token, { ...verifying, audience: 'bank' });
    await refuses(token, 'ERR_TOKEN_MISMATCH');
    await refuses(token, 'ERR_TOKEN_MISMATCH', { audience: 'ban' });
    await refuses(forged({}, { aud: 'bank' }), 'ERR_TOKEN_MISMATCH', { audience: 'ban' });
    await refuses(signJws({}, signing), 'ERR_TOKEN_MISMATCH', { audience: 'bank' });
  });

  test.each([
    [{ exp: '99999999999' }],
    [{ exp: null }],
    [{ exp: 1e300 }],
    [{ nbf: '0' }],
    [{ iat: 'now' }],
    [{ aud: [] }],
    [{ aud: 7 }],
    [{ jti: {} }],
    [[]],
    ['text'],
  ])('%j are malformed', (claims) => refuses(forged({}, claims), 'ERR_INVALID_FORMAT'));

  test('must be UTF-8', async () => {
    const payload = Buffer.from('{"a":"\xff"}', 'latin1').toString('base64url');
    await refuses(forged({}, {}, payload), 'ERR_INVALID_FORMAT');
  });
});

describe('a compact token has one spelling', () => {
  test.each([
    ['padding', (token) => `${token}=`],
    ['a line end', (token) => `${token}\n`],
    ['a space inside', (token) => `${token.slice(0, -9)} ${token.slice(-9)}`],
    ["base64's own digits", (token) => token.replaceAll('-', '+').replaceAll('_', '/')],
    ['a fourth part', (token) => `${token}.`],
    [
      'JSON',
      (token) => {
        const [header, payload, signature] = token.split('.');
        return JSON.stringify({ payload, signatures: [{ protected: header, signature }] });
      },
    ],
  ])('and none with %s', (_, respell) => refuses(respell(forged({})), 'ERR_INVALID_FORMAT'));

  test('and none with spare bits, even if they were signed', async () => {
    expect(fromPart('e31')).toEqual({});
    await refuses(forged({}, {}, 'e31'), 'ERR_INVALID_FORMAT');
  });

  test('in Node and in a page alike', () => {
    const text = fc.string({ unit: fc.constantFrom(...'AAQgB_-z9+/= \né\u0141'), maxLength: 9 });
    const property = fc.property(text, (part) => {
      const [node, page] = [inNode, inPages].map(({ decodePart }) => decodePart(part));
      expect(page && [...page]).toEqual(node && [...node]);
      expect(page && inPages.encodePart(page)).toBe(node && part);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

test('a token past the limit is neither made nor decoded', async () => {
  await refuses('!'.repeat(2 ** 20 + 1), 'ERR_INVALID_FORMAT', {}, /limit/);
  for (const length of [780_000, 2 ** 20]) {
    await expectRejection(
      () => signJws({ a: 'a'.repeat(length) }, signing),
      'ERR_INVALID_ARGUMENT',
    );
  }
});

const cycle = {};
cycle.self = cycle;

test.each([
  [{}, { type: undefined }],
  [{}, { expiresIn: undefined }],
  [{}, { expiresIn: '60' }],
  [{}, { expiresIn: 0 }],
  [{}, { expiresIn: Math.floor(Date.now() / 1000) + 300 }],
  [{ nbf: Date.now() }, { expiresIn: false }],
  [{ order: new (class Order {})() }, {}],
  [new (class Order {})(), {}],
  [{}, { audience: [] }],
  [{}, { context: utf8('a') }],
  [{}, { cosigner: null }],
  [{ aud: 'a' }, { audience: 'b' }],
  [{ exp: 1 }, {}],
  [{ iat: 1 }, {}],
  [{ nbf: Date.now() }, {}],
  [{ nbf: new Date() }, {}],
  [{ toJSON: () => ({}) }, {}],
  ...[1n, Number.NaN, new Map(), Buffer.of(1), () => 1, [undefined], new Date('?')].map((a) => [
    { a },
    {},
  ]),
  ...[cycle, [], null, 'text'].map((claims) => [claims, {}]),
])('signJws refuses what it could not keep (%#)', (claims, options) =>
  expectRejection(() => signJws(claims, { ...signing, ...options }), 'ERR_INVALID_ARGUMENT'),
);

test.each([
  { type: undefined },
  { publicKey: undefined },
  { publicKeys: [alice.publicKey] },
  { at: Date.now() },
  { clockTolerance: '5' },
  { clockTolerance: Number.POSITIVE_INFINITY },
  { audience: '' },
  { cosigner: [] },
  { cosigner: alice.publicKey },
  { algorithms: [] },
])('verifyJws refuses a bad option (%#)', (options) =>
  refuses(forged({}), 'ERR_INVALID_ARGUMENT', options),
);

test.each(['compact', 'hybrid'])(
  'a mutated %s token gives a coded error or its claims',
  async (form) => {
    const cosigner = form === 'hybrid' ? await newCosigner() : undefined;
    const token = await signJws({ pay: 10 }, { ...signing, expiresIn: false, cosigner });
    const options = { ...verifying, cosigner: cosigner?.publicKey };
    const { claims } = await verifyJws(token, options);
    // Most of a token is its signature, and the rest lies at its ends.
    const place = fc.oneof(fc.nat(500), fc.integer({ min: -500, max: -1 }), fc.nat(token.length));
    const insert = fc.string({ unit: fc.constantFrom(...'Aa0_-.=" {}[],:\\é'), maxLength: 3 });
    const property = fc.asyncProperty(place, fc.nat(3), insert, async (at, removed, inserted) => {
      const mutant = token.slice(0, at) + inserted + token.slice(at).slice(removed);
      const outcome = await verifyJws(mutant, options).catch((error) => error);
      if (!(outcome instanceof PicnicError)) {
        expect(outcome.claims).toEqual(claims);
        expect(form === 'hybrid' || mutant === token).toBe(true);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  },
);

test("a token's signing input is known for what it is, and other text with a dot is not", () => {
  expect(otherRoleOf(utf8(`${toPart({ alg: 'any' })}.${toPart({})}`))).toBe('a JWS');
  for (const text of ['report.pdf', `${toPart({})}.a`, '.', '']) {
    expect(otherRoleOf(utf8(text))).toBeUndefined();
  }
});

test('a key that is still PEM or a JWK gets the name of what reads it', async () => {
  for (const publicKey of ['-----BEGIN PUBLIC KEY-----', { kty: 'AKP' }]) {
    await refuses(forged({}), 'ERR_INVALID_ARGUMENT', { publicKey }, /picnic-pq\/keys/);
  }
});
