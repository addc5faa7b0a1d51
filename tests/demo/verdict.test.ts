// The app's verdicts, on real signatures.
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { fingerprint } from 'picnic-pq';
import { addTimestamp, signDocument } from 'picnic-pq/document';
import { check } from '../../demo/src/verify/check.ts';
import { verdictOf } from '../../demo/src/verify/verdict.ts';
import { keysOf, type Party, party } from '../formats/support/parties.ts';
import { type Authority, createAuthority } from '../support/authority.ts';
import { withBitsFlipped } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';
import {
  bare,
  contract,
  crt,
  Desk,
  entry,
  factsOf,
  file,
  later,
  listOf,
  p7s,
  pub,
  signedBy,
  verdictOn,
  whoSigned,
} from './desk.ts';

const stranger = keysOf('Stranger');
let root: Party;
let alice: Party;
let bob: Party;
let byAlice: Uint8Array;

const office = (...lists) => entry('Office', crt('root.crt', root), { lists });
const accounts = () => entry('Accounts', pub(alice));
const starting = (text: string) => expect.stringMatching(`^${text}`);

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  alice = await party('Alice', root, { subject: 'CN=Alice,O=Smith\\, Jones', days: 10 });
  bob = await party('Bob', root);
  byAlice = await signedBy(alice);
});

describe('one signer', () => {
  test("a trusted key is shown under the user's name for it", async () => {
    const verdict = await verdictOn(byAlice, [await accounts()]);
    expect(verdict).toMatchObject({ state: 'valid', title: 'Valid signature' });
    expect(verdict.signers[0].signedBy).toMatchObject({
      name: 'Accounts',
      fingerprint: fingerprint(alice.publicKey),
    });
    expect(factsOf(verdict)).toMatchObject({
      Revocation: 'You trust this signer directly.',
      'Time-stamp': 'None',
    });
  });

  test('a certified key is shown under its subject, with the root that vouches', async () => {
    const verdict = await verdictOn(byAlice, [await office()]);
    expect(whoSigned(verdict)).toEqual(['Alice · Smith, Jones']);
    expect(factsOf(verdict)).toMatchObject({
      'Vouched for by': 'Office',
      Revocation: 'You have no revocation list (CRL) from this authority.',
    });
  });

  test('a key with two names has both', async () => {
    const trusted = [await entry('Boss', crt('alice.crt', alice)), await accounts()];
    expect(whoSigned(await verdictOn(byAlice, trusted))).toEqual(['Accounts / Boss']);
  });

  test('a key that came as a file is not said to be trusted', async () => {
    const verdict = await verdictOn(byAlice, [], pub(alice));
    expect(whoSigned(verdict)).toEqual(['The holder of “key.pub”']);
    expect(factsOf(verdict).Trust).toMatch(/^! “key.pub” is not on your trusted list/);
  });

  test("a signer's own certificate is not shown as a root", async () => {
    const self = await party('Self');
    const verdict = await verdictOn(await signedBy(self), [], crt('self.crt', self));
    expect(verdict.state).toBe('valid');
    expect(factsOf(verdict)['Vouched for by']).toMatch(/^Nobody/);
  });

  test('a certificate that copies a name from the list gets a warning', async () => {
    const trusted = [await office(), await accounts()];
    const namesake = await party('Namesake', root, { subject: 'CN=accounts' });
    expect(factsOf(await verdictOn(await signedBy(namesake), trusted)).Name).toMatch(
      /^! .*another key/,
    );
    expect(factsOf(await verdictOn(byAlice, trusted)).Name).toBeUndefined();
  });

  test('a stranger is neither green nor red, and its name is only a claim', async () => {
    const verdict = await verdictOn(await signedBy(await party('Accounts')), [
      await accounts(),
      await office(),
    ]);
    expect(verdict).toMatchObject({ state: 'unchecked', title: 'Unknown signer' });
    expect(whoSigned(verdict)).toEqual(['unknown']);
    expect(verdict.signers[0]).toMatchObject({ claimsToBe: 'Accounts' });
    expect(verdict.signers[0].signedBy).toBeUndefined();
  });

  test.each([
    ['key', accounts],
    ['root', () => office()],
  ])('a changed document or signature is red under a %s', async (_, trust) => {
    const desk = new Desk([await trust()]);
    const changed = await desk.drop(file('contract.txt', 'Pay 99 to Alice'), p7s(byAlice));
    const forged = await desk.drop(contract, p7s(withBitsFlipped(byAlice, byAlice.length - 99)));
    expect([changed, forged]).toMatchObject([
      { state: 'invalid', signers: [{ reason: starting('The document has changed') }] },
      { state: 'invalid', signers: [{ reason: starting('The signature is forged') }] },
    ]);
  });

  test('an expired certificate is red, with a local time and a plain name', async () => {
    const { state, signers } = await later(20, async () => verdictOn(byAlice, [await office()]));
    expect(state).toBe('invalid');
    expect(signers[0].reason).toMatch(/^The certificate of “Alice · Smith, Jones” expired on /);
    expect(signers[0].reason).not.toMatch(/\dT\d/);
  });
});

describe('what was not checked is not called invalid', () => {
  test.each([
    ['an empty file', () => p7s(''), /is empty/],
    ['a download that broke off', () => p7s(byAlice.slice(0, 5000)), /damaged|cut|trunc/],
    ['an error page', () => p7s('<html>Not found</html>'), /signature/],
    ['a raw signature', () => file('contract.sig', byAlice.slice(-9000)), /verify --raw/],
  ])('%s', async (_, signature, reason) => {
    const verdict = await new Desk([await accounts()]).drop(contract, signature());
    expect(verdict).toMatchObject({ title: 'Not checked', summary: expect.stringMatching(reason) });
  });

  test('a document that can no longer be read', async () => {
    const fail = () => {
      throw new DOMException('', 'NotReadableError');
    };
    const document = Object.assign(file('gone.txt', 'Gone'), {
      stream: fail,
      slice: fail,
      arrayBuffer: fail,
    });
    const desk = new Desk([await accounts()], { document });
    expect(await desk.drop(p7s(byAlice))).toMatchObject({
      title: 'Not checked',
      summary: starting('The file cannot be read'),
    });
  });

  test('findings for earlier inputs give no verdict', async () => {
    const desk = new Desk([await accounts()]);
    await desk.drop(contract, p7s(byAlice));
    const findings = await check(desk.inputs, {});
    expect(verdictOf(desk.inputs, findings).state).toBe('valid');
    const changed = { ...desk.inputs, document: file('other.txt', 'Other') };
    expect(verdictOf(changed, findings)).toMatchObject({ state: 'checking', signers: [] });
  });
});

describe('several signers', () => {
  test('each is judged by its own key or root', async () => {
    const trusted = [await office(), await entry('Supplier', pub(stranger))];
    const verdict = await verdictOn(await signedBy(bob, stranger), trusted);
    expect(verdict).toMatchObject({ state: 'valid', title: '2 valid signatures' });
    expect(whoSigned(verdict)).toEqual(['Bob', 'Supplier']);
  });

  test('one stranger keeps the verdict from being green', async () => {
    const verdict = await verdictOn(await signedBy(bob, stranger), [await office()]);
    expect(verdict).toMatchObject({ state: 'partly valid', title: '1 of 2 signatures valid' });
    expect(whoSigned(verdict)).toEqual(['Bob', 'unknown']);
  });

  test('each dropped key must have signed, and nobody else', async () => {
    const keys = [pub(alice, 'alice.pub'), pub(bob, 'bob.pub')];
    expect((await verdictOn(await signedBy(alice, bob), [], ...keys)).title).toBe(
      '2 valid signatures',
    );
    expect(await verdictOn(byAlice, [], ...keys)).toMatchObject({
      state: 'partly valid',
      summary: starting('Nobody from “bob.pub” has signed'),
    });
    for (const trusted of [await entry('Sales', pub(bob)), await office()]) {
      const { signers } = await verdictOn(
        await signedBy(bob),
        [await accounts(), trusted],
        keys[0],
      );
      expect(signers).toMatchObject([
        { standing: 'unknown', reason: expect.stringMatching(/^Made with another key/) },
      ]);
    }
  });

  test('a key that signs twice is one signer, even in two ways', async () => {
    const trusted = [await office(), await accounts()];
    for (const again of [alice, bare(alice)]) {
      const verdict = await verdictOn(await signedBy(alice, again), trusted);
      expect([verdict.title, ...whoSigned(verdict)]).toEqual(['Valid signature', 'Accounts']);
    }
  });

  test('two keys that each sign twice are two signers', async () => {
    const trusted = [await office(), await entry('Supplier', pub(stranger))];
    const verdict = await verdictOn(await signedBy(bob, stranger, bob, stranger), trusted);
    expect([verdict.state, ...whoSigned(verdict)]).toEqual(['valid', 'Bob', 'Supplier']);
  });
});

describe('roots', () => {
  test('of two with one name, the one that signed is named', async () => {
    const twin = await party('Twin', undefined, { subject: 'CN=Root', ca: true });
    const other = await entry('Other', crt('twin.crt', twin), { lists: [await listOf(twin)] });
    expect((await verdictOn(byAlice, [other])).signers).toMatchObject([
      { standing: 'unknown', reason: expect.stringMatching(/“Root”, but another key.*impostor/) },
    ]);
    const verdict = await verdictOn(byAlice, [other, await office()]);
    expect(factsOf(verdict)).toMatchObject({
      'Vouched for by': 'Office',
      Revocation: expect.not.stringMatching(/^Checked/),
    });
  });

  test('one that is trusted for time-stamps vouches for no signer', async () => {
    const clock = await entry('Clock', crt('root.crt', root), { role: 'time-stamps' });
    const verdict = await verdictOn(await signedBy(bob), [clock, await accounts()]);
    expect(whoSigned(verdict)).toEqual(['unknown']);
  });

  test('certificates that come as files complete a chain, and are not trusted', async () => {
    const branch = await party('Branch', root, { ca: true });
    const carol = await party('Carol', branch);
    const signature = await signedBy(carol);
    const link = crt('branch.crt', branch);
    expect(whoSigned(await verdictOn(signature, [await office()]))).toEqual(['unknown']);
    expect(whoSigned(await verdictOn(signature, [await office()], link))).toEqual(['Carol']);
    expect(whoSigned(await verdictOn(signature, [await accounts()], link))).toEqual(['unknown']);
    const chain = crt('carol.crt', carol, branch);
    expect(
      whoSigned(await verdictOn(await signedBy(bare(carol)), [await office()], chain)),
    ).toEqual(['Carol']);
  });

  test("a chain with the intermediate first, or the signer's own .crt, can be relied on", async () => {
    const branch = await party('Branch', root, { ca: true });
    const carol = await party('Carol', branch);
    for (const chain of [
      crt('a.crt', branch, root),
      crt('b.crt', carol),
      crt('c.crt', carol, branch),
    ]) {
      const desk = new Desk();
      expect((await desk.drop(contract, p7s(await signedBy(carol)), chain)).summary).toMatch(
        /^Say below/,
      );
      expect(whoSigned(await desk.relyOn(chain))).toEqual(['Carol']);
    }
  });

  test("a trusted colleague's renewed certificate leads to their key", async () => {
    const renewed = await party('Alice', root, { subject: 'CN=Alice,O=Smith\\, Jones', days: 99 });
    const { signers } = await verdictOn(await signedBy(renewed), [
      await entry('Accounts', crt('a.crt', alice)),
    ]);
    expect(signers).toMatchObject([
      {
        reason: starting('This is the key of “Accounts”'),
        toTrust: { fingerprint: fingerprint(alice.publicKey) },
      },
    ]);
  });

  test("a colleague's .crt with its authority's is not taken for either, in any order", async () => {
    for (const chain of [crt('alice.crt', alice, root), crt('alice.crt', root, alice)]) {
      await expect(entry('Accounts', chain)).rejects.toThrow('asked whom to trust');
      expect(whoSigned(await verdictOn(await signedBy(bob), [await accounts()], chain))).toEqual([
        'unknown',
      ]);
    }
  });
});

describe('revocation', () => {
  const REVOKED = { state: 'invalid', signers: [{ reason: expect.stringMatching(/was revoked/) }] };
  let revoking: string;

  beforeAll(async () => {
    revoking = await listOf(root, [alice]);
  });

  test('a list clears those whom it does not name', async () => {
    const trusted = [await office(revoking)];
    const verdict = await verdictOn(await signedBy(bob), trusted);
    expect(factsOf(verdict).Revocation).toMatch(/^Checked against revocation lists \(CRLs\) from /);
    expect(whoSigned(await verdictOn(await signedBy(alice, bob), trusted))).toEqual([
      'Bob',
      'invalid',
    ]);
  });

  test('a list counts wherever it is held', async () => {
    const own = await verdictOn(byAlice, [
      await office(),
      { ...(await office(revoking)), isOwn: true },
    ]);
    const dropped = await verdictOn(byAlice, [await office()], file('root.crl', revoking));
    const desk = new Desk([await office(revoking)]);
    await desk.drop(contract, p7s(byAlice));
    const underFile = await desk.relyOn(crt('copy.crt', root));
    expect([own, dropped, underFile]).toMatchObject([REVOKED, REVOKED, REVOKED]);
  });

  test('a list counts under each certificate of its root', async () => {
    const renewed = await party('Root', undefined, { ca: true, days: 5000 });
    const trusted = [
      await office(),
      await entry('Office', crt('new.crt', renewed), { lists: [revoking] }),
    ];
    expect(await verdictOn(byAlice, trusted)).toMatchObject(REVOKED);
  });

  test('the list of a trusted intermediate authority counts', async () => {
    const branch = await party('Branch', root, { ca: true });
    const carol = { ...(await party('Carol', branch)), links: [branch.certificate] };
    const own = await entry('Branch', crt('branch.crt', branch), {
      lists: [await listOf(branch, [carol])],
    });
    expect(await verdictOn(await signedBy(carol), [await office(revoking), own])).toMatchObject(
      REVOKED,
    );
  });

  test('a later list that lacks an entry clears nobody', async () => {
    const forgetful = await later(1, () => listOf(root));
    expect(
      await later(2, async () => verdictOn(byAlice, [await office(revoking, forgetful)])),
    ).toMatchObject(REVOKED);
  });

  test('a stolen key is refused even where its .pub is relied on', async () => {
    const desk = new Desk([await office(revoking)]);
    await desk.drop(contract, p7s(byAlice));
    expect(await desk.relyOn(pub(alice))).toMatchObject(REVOKED);
  });

  test.each([
    ['once', () => [alice]],
    ['twice', () => [alice, alice]],
    ['again without its certificate', () => [bare(alice), alice]],
  ])('it outweighs direct trust in a key that signs %s', async (_, signers) => {
    const trusted = [await accounts(), await office(revoking)];
    expect(await verdictOn(await signedBy(...signers()), trusted)).toMatchObject(REVOKED);
  });

  test('a list that is out of date clears nobody, and says so beside direct trust', async () => {
    const signature = await signedBy(bob);
    const trusted = [await office(revoking), await entry('Sales', pub(bob))];
    const certified = await later(40, () => verdictOn(signature, trusted.slice(0, 1)));
    const direct = await later(40, () => verdictOn(signature, trusted));
    expect([certified.title, direct.title]).toEqual(['Not checked', 'Valid signature']);
    expect(factsOf(direct).Revocation).toMatch(/^! It may have been revoked/);
  });

  test("a root's expired certificate does not turn an outdated list red", async () => {
    const old = await party('Root', undefined, { ca: true, days: 1 });
    const trusted = [await entry('Office', crt('old.crt', old)), await office(revoking)];
    const signature = await signedBy(bob);
    expect((await later(40, () => verdictOn(signature, trusted))).title).toBe('Not checked');
  });

  test('a list from another root of the same name clears nobody', async () => {
    const twin = await party('Twin', undefined, { subject: 'CN=Root', ca: true });
    const forged = file('root.crl', await listOf(twin));
    expect((await verdictOn(byAlice, [await office()], forged)).title).toBe('Not checked');
    expect(await verdictOn(byAlice, [await office(revoking)], forged)).toMatchObject(REVOKED);
  });
});

describe('when the storage has failed', () => {
  test('the trusted list is not taken to be empty', async () => {
    const desk = new Desk([], { isStorageDown: true });
    expect((await desk.drop(contract, p7s(byAlice))).summary).toMatch(/list cannot be read/);
    expect((await desk.drop(pub(alice))).summary).toMatch(/^Say whether to rely on “key.pub”/);
  });

  test('a chosen root gives a verdict, which says what it lacks', async () => {
    const desk = new Desk([], { isStorageDown: true });
    await desk.drop(contract, p7s(byAlice));
    expect(factsOf(await desk.relyOn(crt('root.crt', root)))).toMatchObject({
      Trust: starting('! “root.crt” cannot be looked up'),
      Revocation: '! Your revocation lists (CRLs) cannot be read just now.',
    });
  });
});

describeWithTool('openssl', 'with OpenSSL', () => {
  let clock: Authority;
  let otherClock: Authority;
  let stamped: Uint8Array;
  const trustIn = ({ root }) => entry('Clock', file('clock.crt', root), { role: 'time-stamps' });

  beforeAll(async () => {
    [clock, otherClock] = [createAuthority(), createAuthority()];
    stamped = await addTimestamp(byAlice, clock.reply);
  });

  afterAll(() => {
    clock.close();
    otherClock.close();
  });

  test('a trusted stamp is shown, and outlasts the certificate', async () => {
    const trusted = [await office(), await trustIn(clock)];
    const verdict = await later(20, () => verdictOn(stamped, trusted));
    expect(verdict.state).toBe('valid');
    expect(factsOf(verdict)['Time-stamp']).toMatch(/^Example Time .*\d{4}/);
    expect(factsOf(verdict)['Since then']).toMatch(/^! .* expired on .*time-stamped before that/);
  });

  test.each([
    ['no authority', async () => [], /does not count.*under Trusted/],
    ['another authority', async () => [await trustIn(otherClock)], /does not count.*not trusted/],
  ])('with trust in %s, a stamp is said not to count', async (_, clocks, words) => {
    const trusted = [await office(), ...(await clocks())];
    const now = await verdictOn(stamped, trusted);
    const expired = await later(20, () => verdictOn(stamped, trusted));
    expect([now.title, expired.title]).toEqual(['Valid signature', 'Not checked']);
    expect(factsOf(now)['Time-stamp']).toMatch(words);
    expect(factsOf(expired)['Time-stamp']).toMatch(words);
  });

  test.each([
    ['superseded', 'valid'],
    ['keyCompromise', 'invalid'],
  ])('a later revocation as %s leaves a stamped signature %s', async (reason, state) => {
    const verdict = await later(2, async () =>
      verdictOn(stamped, [await office(await listOf(root, [alice], reason)), await trustIn(clock)]),
    );
    expect(verdict.state).toBe(state);
    expect(JSON.stringify(verdict)).toMatch(/was revoked on [^"]*, because/);
  });

  test("one signer's stamp is not another's", async () => {
    const { secretKey, certificate } = bob;
    const signature = await signDocument(contract, {
      secretKey,
      certificates: [certificate],
      addTo: stamped,
    });
    const { signers } = await verdictOn(signature, [await office(), await trustIn(clock)]);
    const stampOf = (name: string) =>
      factsOf({ signers: signers.filter(({ signedBy }) => signedBy.name.startsWith(name)) })[
        'Time-stamp'
      ];
    expect([stampOf('Alice'), stampOf('Bob')]).toEqual([starting('Example Time'), 'None']);
  });

  test.each([
    ['key', accounts],
    ['root', () => office()],
  ])("a signature that is not Picnic's is not checked under a %s", async (_, trust) => {
    const command = 'cms -sign -binary -outform DER -signer authority.crt -inkey authority.key';
    const signature = execFileSync('openssl', command.split(' '), {
      cwd: dirname(clock.rootFile),
      input: await contract.text(),
    });
    const verdict = await verdictOn(signature, [await trust()]);
    expect(verdict.title).toBe('Not checked');
    expect(JSON.stringify(verdict)).toMatch(/Picnic/);
  });
});
