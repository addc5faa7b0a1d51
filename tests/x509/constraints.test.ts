// What PKITS and x509-limbo leave out, and what must hold where their files are absent.
import { verifyCertificate } from 'picnic-pq/x509';
import { bytes, extension, nameOf, oid, sequence, tlv } from '../formats/support/der.ts';
import { AS_CA, certify, certifyCa, picnicKey } from '../formats/support/holders.ts';
import { keysOf } from '../formats/support/parties.ts';
import { utf8 } from '../support/helpers.ts';

const keyOf = (name: string) => picnicKey(keysOf(name));
const root = certifyCa('Root', keyOf('Root'));
const critical = { critical: true };

/** Of a leaf under an intermediate, each with these extensions. */
function verdictOn(ofCa: Uint8Array[], ofLeaf: Uint8Array[]): Promise<string> {
  const ca = certify('Team', keyOf('Team'), root, { extensions: [AS_CA, ...ofCa] });
  const { certificate } = certify('Leaf', keyOf('Leaf'), ca, { extensions: ofLeaf });
  return verifyCertificate(certificate, {
    trust: [root.certificate],
    chain: [ca.certificate],
  }).then(
    () => 'valid',
    ({ code }) => code,
  );
}

describe('name constraints', () => {
  const FORMS = {
    email: (text) => tlv(0x81, utf8(text)),
    dns: (text) => tlv(0x82, utf8(text)),
    uri: (text) => tlv(0x86, utf8(text)),
    ip: (digits) => tlv(0x87, digits),
  };
  const [PERMITTED, EXCLUDED] = [0xa0, 0xa1];
  const constraining = (tag: number, ...bases: Uint8Array[]) =>
    extension(
      '2.5.29.30',
      sequence(tlv(tag, bytes(...bases.map((base) => sequence(base))))),
      critical,
    );
  const named = (...names: Uint8Array[]) => extension('2.5.29.17', sequence(...names));

  // One that lies partly within a subtree is neither permitted by it nor clear of it.
  test.each([
    ['dns', 'example.org', 'example.org', 'within'],
    ['dns', 'example.org', 'WWW.Example.org', 'within'],
    ['dns', 'example.org', '*.example.org', 'within'],
    ['dns', 'example.org', 'badexample.org', 'outside'],
    ['dns', 'example.org', 'example.org.evil.test', 'outside'],
    ['dns', 'example.org', 'example.org.', 'partly'],
    ['dns', 'example.org', 'evil.test\0.example.org', 'partly'],
    ['dns', '.example.org', 'www.example.org', 'within'],
    ['dns', '.example.org', 'example.org', 'outside'],
    ['dns', 'www.example.org', '*.example.org', 'partly'],
    ['dns', 'any.example.org', '*.example.org', 'partly'],
    ['dns', 'a.b.example.org', '*.example.org', 'outside'],
    ['dns', '', 'example.org', 'within'],
    ['email', 'example.org', 'alice@Example.org', 'within'],
    ['email', 'example.org', 'alice@mail.example.org', 'outside'],
    ['email', '.example.org', 'alice@mail.example.org', 'within'],
    ['email', 'alice@example.org', 'bob@example.org', 'outside'],
    ['email', 'example.org', 'alice@evil.test@example.org', 'partly'],
    ['uri', 'example.org', 'spiffe://example.org/service', 'within'],
    ['uri', '.example.org', 'https://user@a.example.org:8443?b', 'within'],
    ['uri', 'example.org', 'https://example.org@evil.test/', 'outside'],
    ['uri', 'example.org', 'https://evil.test\\@example.org/', 'partly'],
    ['uri', 'example.org', 'https://10.0.0.1/', 'partly'],
    ['uri', 'example.org', 'urn:example.org', 'partly'],
    ['ip', '0a000000ff000000', '0a010203', 'within'],
    ['ip', '0a000000ff000000', '0b010203', 'outside'],
    ['ip', '0000000000000000', '00'.repeat(16), 'outside'],
  ])('of the form %s, on %j: %j lies %s', async (form, base, name, position) => {
    const verdictUnder = (tag: number) =>
      verdictOn([constraining(tag, FORMS[form](base))], [named(FORMS[form](name))]);
    const validIf = (isValid: boolean) => (isValid ? 'valid' : 'ERR_NAME_CONSTRAINT');
    expect(await verdictUnder(PERMITTED)).toBe(validIf(position === 'within'));
    expect(await verdictUnder(EXCLUDED)).toBe(validIf(position === 'outside'));
  });

  test('bind the subject, and leave other forms free', async () => {
    const permitting = (name: string) => [constraining(PERMITTED, tlv(0xa4, nameOf(name)))];
    expect(await verdictOn(permitting('leaf'), [named(FORMS.dns('a.test'))])).toBe('valid');
    expect(await verdictOn(permitting('Lea'), [])).toBe('ERR_NAME_CONSTRAINT');
  });

  test('are not compared without end', async () => {
    const hosts = (count) => Array.from({ length: count }, (_, at) => FORMS.dns(`${at}.test`));
    const permitting = [constraining(PERMITTED, ...hosts(600))];
    expect(await verdictOn(permitting, [named(...hosts(400))])).toBe('valid');
    expect(await verdictOn(permitting, [named(...hosts(600))])).toBe('ERR_NAME_CONSTRAINT');
  });
});

describe('policies', () => {
  const asserting = (id: string, terms = {}) =>
    extension('2.5.29.32', sequence(sequence(oid(id))), terms);
  const requiring = extension('2.5.29.36', '3003800100');
  const mapping = (terms) =>
    extension('2.5.29.33', sequence(sequence(oid('1.2.3'), oid('1.2.4'))), terms);

  test.each([
    [
      'critical ones that differ',
      [asserting('1.2.3', critical)],
      [asserting('1.2.4', critical)],
      'valid',
    ],
    [
      'a required one that is shared',
      [asserting('1.2.3'), requiring],
      [asserting('1.2.3')],
      'valid',
    ],
    [
      'a required one that is not',
      [asserting('1.2.3'), requiring],
      [asserting('1.2.4')],
      'ERR_CERTIFICATE_POLICY',
    ],
    ['a required one that is missing', [requiring], [], 'ERR_CERTIFICATE_POLICY'],
    ['a mapping that nothing depends on', [mapping({})], [], 'valid'],
    ['a critical mapping', [mapping(critical)], [], 'ERR_CRITICAL_EXTENSION'],
    [
      'critical ones that are malformed',
      [],
      [extension('2.5.29.32', '0500', critical)],
      'ERR_CRITICAL_EXTENSION',
    ],
    ['a malformed constraint', [extension('2.5.29.36', '0500')], [], 'ERR_CRITICAL_EXTENSION'],
  ])('%s', async (_, ofCa, ofLeaf, expected) => {
    expect(await verdictOn(ofCa, ofLeaf)).toBe(expected);
  });
});
