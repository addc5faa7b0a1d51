import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, sign } from 'picnic-pq';
import {
  createCrl,
  createRequest,
  openAuthority,
  readCertificates,
  readCrl,
  readLedger,
  verifyCertificate,
} from 'picnic-pq/x509';
import { decodeLedger, encodeLedger } from '../../ts/src/formats/x509/ledger.ts';
import { DAY, keysOf, type Party, party } from '../formats/support/parties.ts';
import { expectRejection } from '../support/helpers.ts';

const HOUR = 3_600_000;
const HOLD = { reason: 'certificateHold' };
let root: Party;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
});

class MemoryStore {
  constructor(public text?: string) {}

  async update(change) {
    this.text = await change(this.text);
  }
}

const open = (store = new MemoryStore(), { certificate, secretKey } = root) =>
  openAuthority({ certificate, secretKey, store });
const requestOf = (name: string) =>
  createRequest({ subject: `CN=${name}`, secretKey: keysOf(name).secretKey });
const read = (certificate) => readCertificates(certificate)[0];
const revokedIn = (crl) => readCrl(crl).revoked.map(({ serialNumber }) => serialNumber);

/** A CA that has issued to Bob, and made its first CRL. */
async function started() {
  const store = new MemoryStore();
  const authority = await open(store);
  const bob = await authority.issue(await requestOf('Bob'));
  await authority.crl({ isFirst: true });
  return { store, authority, bob, serial: read(bob).serialNumber };
}

describe('a store', () => {
  test('that fails keeps the certificate, and the revocation, from being reported', async () => {
    const { store, authority, bob } = await started();
    const broken = jest.spyOn(store, 'update').mockImplementation(async (change) => {
      await change(store.text);
      throw new Error('disk full');
    });
    await expect(authority.issue(await requestOf('Eve'))).rejects.toThrow('disk full');
    await expect(authority.revoke(bob)).rejects.toThrow('disk full');
    broken.mockRestore();
    expect(await authority.list()).toEqual([
      expect.not.objectContaining({ revocation: expect.anything() }),
    ]);
  });

  test('may run a change again after a conflict', async () => {
    const { store, authority, bob } = await started();
    const rivalStore = new MemoryStore(store.text);
    await (await open(rivalStore)).revoke(bob);
    jest.spyOn(store, 'update').mockImplementationOnce(async (change) => {
      await change(store.text);
      store.text = await change(rivalStore.text);
    });
    const carol = await authority.issue(await requestOf('Carol'));
    expect(await authority.list()).toMatchObject([
      { subject: 'CN=Bob', revocation: {} },
      { serialNumber: read(carol).serialNumber },
    ]);
  });

  test('that swallows a refusal does not turn it into success', async () => {
    const { store, authority } = await started();
    store.update = async (change) => void (await change(store.text).catch(() => {}));
    await expectRejection(() => authority.release('0a'), 'ERR_INVALID_ARGUMENT', /resolved/);
  });

  test.each(['an older ledger', 'none'])('that suddenly has %s is refused', async (what) => {
    const { store, authority, bob } = await started();
    const older = what === 'none' ? undefined : store.text;
    await authority.revoke(bob);
    store.text = older;
    await expectRejection(() => authority.crl(), 'ERR_WRONG_LEDGER', /lost changes/);
  });

  test('is given calls one at a time', async () => {
    const { authority } = await started();
    const requests = await Promise.all(['A', 'B', 'C'].map(requestOf));
    await Promise.all(requests.map((request) => authority.issue(request)));
    expect(await authority.list()).toHaveLength(4);
  });
});

test('a signer can stand in for the key, and a closed authority refuses', async () => {
  const signer = { publicKey: root.publicKey, sign: async (data) => sign(data, root.secretKey) };
  const { certificate } = root;
  const authority = await openAuthority({ certificate, signer, store: new MemoryStore() });
  await verifyCertificate(await authority.issue(await requestOf('Bob')), { trust: [certificate] });
  await authority.close();
  await expectRejection(() => authority.list(), 'ERR_INVALID_ARGUMENT', /closed/);
});

test("it opens only for a CA, with its own key and that key's ledger", async () => {
  const { store, bob } = await started();
  const other = await party('Other', undefined, { ca: true });
  const { secretKey } = keysOf('Bob');
  await expectRejection(() => open(store, other), 'ERR_WRONG_LEDGER');
  await expectRejection(() => open(undefined, { ...root, secretKey }), 'ERR_INVALID_KEY');
  await expectRejection(() => open(undefined, { certificate: bob, secretKey }), 'ERR_NOT_A_CA');
  await expectRejection(
    async () => (await open(undefined, other)).merge(store.text),
    'ERR_WRONG_LEDGER',
  );
});

test('a new ledger makes a CRL only when it knows its past', async () => {
  const authority = await open();
  await expectRejection(() => authority.crl(), 'ERR_UNKNOWN_HISTORY');
  const { certificate: issuer, secretKey } = root;
  const last = await createCrl({ issuer, secretKey, revoked: [{ serialNumber: '0a' }], days: 2 });
  expect(await authority.merge(last)).toMatchObject({ wasBehind: true, revocations: 1 });
  await expectRejection(() => authority.crl({ isFirst: true }), 'ERR_INVALID_ARGUMENT');
  const next = readCrl(await authority.crl());
  expect(next).toMatchObject({ number: 2, revoked: readCrl(last).revoked });
  expect(next.nextUpdate - next.thisUpdate).toBe(2 * DAY);
});

test('a CRL of a namesake is not merged', async () => {
  const twin = await party('Twin', undefined, { ca: true, subject: 'CN=Root' });
  const crl = await createCrl({ issuer: twin.certificate, secretKey: twin.secretKey });
  await expectRejection(async () => (await open()).merge(crl), 'ERR_BAD_SIGNATURE');
});

describe('two copies of a ledger', () => {
  async function forked(prepare = async (_authority, _bob) => {}) {
    const { store, authority, bob, serial } = await started();
    await prepare(authority, bob);
    const otherStore = new MemoryStore(store.text);
    const other = await open(otherStore);
    /** The revocations that each has once it has merged the other. */
    async function merged() {
      const texts = [store.text, otherStore.text];
      await Promise.all([authority.merge(texts[1]), other.merge(texts[0])]);
      return Promise.all([authority, other].map(async (each) => revokedIn(await each.crl())));
    }
    return { authority, other, bob, serial, merged };
  }

  const hold = async (authority, bob) => {
    await authority.revoke(bob, HOLD);
    await authority.crl();
  };

  test('join a compromise in one to a renewal in the other', async () => {
    const { authority, other, bob, serial, merged } = await forked();
    await authority.revoke(bob, { reason: 'keyCompromise' });
    const both = [serial, read(await other.renew(bob)).serialNumber];
    expect(await merged()).toEqual([both, both]);
  });

  test('lift a hold that the later one released', async () => {
    const { authority, bob, merged } = await forked(hold);
    await authority.release(bob);
    expect(await merged()).toEqual([[], []]);
  });

  test('keep a hold in a tie', async () => {
    const { authority, other, bob, serial, merged } = await forked(hold);
    await authority.release(bob);
    await other.release(bob);
    await other.revoke(bob, HOLD);
    expect(await merged()).toEqual([[serial], [serial]]);
  });

  test('keep a revocation against any later release', async () => {
    const { authority, other, bob, serial, merged } = await forked(hold);
    await authority.revoke(bob, { reason: 'superseded' });
    await other.crl();
    await other.release(bob);
    expect(await merged()).toEqual([[serial], [serial]]);
  });

  test("keep a hold that no CRL has shown, against the other's later CRLs", async () => {
    const { authority, other, bob, serial } = await forked();
    await authority.revoke(bob, HOLD);
    await authority.merge(await other.crl());
    await authority.merge(await other.crl());
    expect(readCrl(await authority.crl())).toMatchObject({
      number: 4,
      revoked: [{ serialNumber: serial }],
    });
  });

  test('keep a hold that is younger than a CRL with a greater number', async () => {
    const { authority, other, bob, serial } = await forked();
    await other.crl();
    const greater = await other.crl();
    await authority.revoke(bob, { ...HOLD, date: new Date(Date.now() + 2000) });
    await authority.crl();
    await authority.merge(greater);
    expect(revokedIn(await authority.crl())).toEqual([serial]);
  });

  test("lift a hold that the other's later CRL has dropped", async () => {
    const { authority, other, bob } = await forked(hold);
    await other.release(bob);
    expect(await authority.merge(await other.crl())).toMatchObject({ releases: 1 });
    expect(revokedIn(await authority.crl())).toEqual([]);
  });
});

test('of several to revoke, all are or none is', async () => {
  const { authority, bob } = await started();
  const stranger = await party('Stranger');
  await expectRejection(
    () => authority.revoke([bob, stranger.certificate]),
    'ERR_INVALID_ARGUMENT',
  );
  expect(revokedIn(await authority.crl())).toEqual([]);
});

test('renewals neither grow nor change, and a term that is given replaces its like', async () => {
  const authority = await open();
  const terms = { ca: true, pathLength: 0, hours: 6, permittedNames: { dns: ['a.test'] } };
  const first = await authority.issue(await requestOf('Team'), terms);
  const [before, after] = [first, await authority.renew(await authority.renew(first))].map(
    (each) => {
      const { der, serialNumber, notBefore, notAfter, ...rest } = read(each);
      return { ...rest, length: notAfter - notBefore };
    },
  );
  expect(after).toEqual(before);
  expect(after).toMatchObject({ pathLength: 0, length: 6 * HOUR + 300_000 });
  const wider = await authority.renew(first, { permittedNames: { dns: ['b.test'] } });
  expect(read(wider)).toMatchObject({ pathLength: 0, permittedNames: { dns: ['b.test'] } });
});

test('an intermediate keeps to its own names, and by default to its own life', async () => {
  const team = await party('Team', root, {
    ca: true,
    days: 9,
    permittedNames: { dns: ['a.test'] },
  });
  const authority = await open(undefined, team);
  const issueFor = async (host) =>
    authority.issue(await requestOf('Web'), { altNames: { dns: [host] } });
  expect(read(await issueFor('www.a.test')).notAfter).toEqual(read(team.certificate).notAfter);
  await expectRejection(() => issueFor('b.test'), 'ERR_NAME_CONSTRAINT');
  expect(await authority.list()).toHaveLength(1);
});

test('a full ledger issues nothing and stays as it is, but still revokes', async () => {
  const { store, bob, serial } = await started();
  const ledger = decodeLedger(store.text);
  const filler = { fingerprint: '0'.repeat(64), toBeSigned: 'MAA=' };
  for (let number = 0x100000; ledger.certificates.size < 200_000; number++) {
    ledger.certificates.set(number.toString(16), filler);
  }
  const text = encodeLedger(ledger);
  const full = new MemoryStore(text);
  const authority = await open(full);
  await expectRejection(() => authority.renew(bob), 'ERR_LEDGER_FULL', /200000/);
  expect(full.text === text).toBe(true);
  await authority.revoke(bob);
  expect(revokedIn(await authority.crl())).toEqual([serial]);
});

describe('the text of a ledger', () => {
  const text = readFileSync(join(__dirname, '../formats/fixtures/root.ledger'), 'utf8');

  test.each([
    ["Windows' line ends", text.replaceAll('\n', '\r\n')],
    ['spaces at the ends of lines', text.replaceAll('\n', '  \n')],
    ['a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['no last line end', text.trimEnd()],
  ])('is the same with %s', (_, saved) => {
    expect(readLedger(saved)).toEqual(readLedger(text));
  });

  test('is refused as UTF-16 without a byte order mark', () => {
    expect(() => readLedger(Buffer.from(text, 'utf16le'))).toThrow(/without a byte order mark/);
  });

  test('is refused without any one line, or with any one character changed', () => {
    const lines = text.trimEnd().split('\n');
    const spoilt = [
      ...lines.map((_, gone) => lines.toSpliced(gone, 1).join('\n')),
      ...Array.from(
        text.trimEnd(),
        (old, at) => text.slice(0, at) + (old === '0' ? 1 : 0) + text.slice(at + 1),
      ),
    ];
    for (const each of spoilt) {
      expect(() => readLedger(each)).toThrow(
        expect.objectContaining({ code: 'ERR_INVALID_FORMAT' }),
      );
    }
  });

  test('of a later version says so', () => {
    expect(() => readLedger(text.replace('ledger 1', 'ledger 2'))).toThrow('version 2');
  });

  test("names keys by the package's fingerprint", async () => {
    const { store } = await started();
    expect(readLedger(store.text)).toMatchObject({
      fingerprint: fingerprint(root.publicKey),
      certificates: [{ fingerprint: fingerprint(keysOf('Bob').publicKey) }],
    });
  });
});
