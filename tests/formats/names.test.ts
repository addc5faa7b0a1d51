import fc from 'fast-check';
import { formatName } from '../../ts/src/formats/names/format.ts';
import { canonicalName, isExpectedName } from '../../ts/src/formats/names/matching.ts';
import { parseName, parseNewName } from '../../ts/src/formats/names/parse.ts';
import { expectError, hex } from '../support/helpers.ts';
import { tlv } from './support/der.ts';

const parse = (text: string) => parseNewName(text, 'subject');

test.each([
  ['CN=Alice,O=Example', 'CN=Alice,O=Example'],
  [' cn = Alice , o = Example ', 'CN=Alice,O=Example'],
  ['/C=DE/O=A, B/CN=x\\/y', 'CN=x/y,O=A\\, B,C=DE'],
  ['O="A, B",E=a@example.com', 'O=A\\, B,emailAddress=a@example.com'],
  ['UID=longer+CN=a', 'CN=a+UID=longer'],
  ['CN=\\ \\#\\ ', 'CN=\\ #\\ '],
  ['CN=Zo\\C3\\AB 🔑', 'CN=Zoë 🔑'],
  ['1.2.3.4=#020105', '1.2.3.4=#020105'],
  ['CN="#0c0141"', 'CN=\\#0c0141'],
  ['/CN=#0c0141', 'CN=\\#0c0141'],
  ['CN=#0c0141', 'CN=A'],
  ['/CN=A/', 'CN=A'],
  ['/O=B+CN=A/C=DE/', 'C=DE,CN=A+O=B'],
  ['CN=A\\;O=B', 'CN=A\\;O=B'],
  ['CN=A; B', 'CN=A\\; B'],
  ['CN=A\n', 'CN=A'],
  ['CN=\u00a0A\u3000B\u3000', 'CN=\\C2\\A0A\u3000B\\E3\\80\\80'],
  [
    '2.25.329800735698586629295641978511506172918=a',
    '2.25.329800735698586629295641978511506172918=a',
  ],
  ['CN=a\u001b[2J\nb\u202e', 'CN=a\\1B[2J\\0Ab\\E2\\80\\AE'],
])('%j is printed as %j', (text, printed) => {
  expect(formatName(parse(text))).toBe(printed);
});

test.each([
  '',
  'Alice',
  'CN=',
  'CN=a,',
  'O=A, B',
  'XY=a',
  'C=Germany',
  'E=é',
  'CN=\\FF',
  'CN=a\\',
  `CN=${'a'.repeat(5000)}`,
  5,
  'CN=A;O=B',
  'CN=A; O = B',
  'CN=DOMAIN\\user',
  '/CN=Zo\\C3\\AB',
  '/',
  '/CN=A//',
  'CN=#020105',
  'CN=#0c05',
  'CN=#0c01410500',
  'CN=\ud800',
])('a bad name is refused (%#)', (text) => {
  expectError(() => parse(text), 'ERR_INVALID_ARGUMENT', /^subject /);
});

test('any value is printed without control characters, and reads back as itself', () => {
  const value = fc.oneof(fc.string({ unit: 'binary', minLength: 1 }), fc.string({ minLength: 1 }));
  const property = fc.property(value, (text) => {
    const printed = formatName(
      parse(`CN=${Buffer.from(text).toString('hex').replace(/../g, '\\$&')}`),
    );
    expect(printed).not.toMatch(/\p{Cc}/u);
    expect(parse(printed).parts.flat()).toMatchObject([{ text }]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any name that we read is printed as text that parses back to it', () => {
  const spaces = fc.constantFrom(...' \t\n\u00a0\u3000\ufeff#;="\\/+,O');
  const text = fc.string({ unit: fc.oneof(spaces, fc.string({ unit: 'binary', maxLength: 1 })) });
  const value = fc.oneof(
    text.map((each) => tlv(0x0c, Buffer.from(each))),
    text.map((each) => tlv(0x1e, Buffer.from(each, 'utf16le').swap16())),
    fc
      .tuple(fc.constantFrom(4, 0x13, 0x14, 0x16, 0x80), fc.uint8Array())
      .map((each) => tlv(...each)),
    fc.uint16Array().map((codes) => tlv(0x1e, new Uint8Array(codes.buffer))),
  );
  const attribute = fc
    .tuple(fc.constantFrom('CN', 'C', 'DC', 'O', '1.2.3'), value)
    .map(([type, der]) => `${type}=#${hex(der)}`);
  const part = fc.array(attribute, { minLength: 1, maxLength: 2 }).map((each) => each.join('+'));
  const contents = ({ parts }) =>
    parts.map((each) =>
      each.map(({ type, text, value }) => [type, text ?? hex(value.encoded)]).sort(),
    );
  const property = fc.property(fc.array(part, { minLength: 1, maxLength: 3 }), (parts) => {
    const name = parseName(parts.join(), 'subject');
    expect(contents(parseName(formatName(name), 'subject'))).toEqual(contents(name));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('the longest name parses back, however much longer its escapes make it', () => {
  const name = parse(`CN=${'\u202e'.repeat(4096)}`);
  expect(parse(formatName(name)).der).toEqual(name.der);
});

test.each([
  ['CN=Straße', 'CN=STRASSE', true],
  ['CN=STRAẞE', 'CN=strasse', true],
  ['CN=A\u00a0B', 'CN=A B', true],
  ['CN=A\\09 B\u3000', 'CN=A B', true],
  ['CN=soft\u00adware', 'CN=software', true],
  ['CN=\ufb01n\uff41l', 'CN=final', true],
  ['CN=ΟΔΟΣ', 'CN=οδοσ', true],
  ['CN=#1e020041', 'CN=a', true],
  ['CN=AB', 'CN=A B', false],
  ['CN=é', 'CN=e', false],
  ['CN=A,O=B', 'O=B,CN=A', false],
])('whether %j and %j link two certificates', (issuer, subject, verdict) => {
  expect(canonicalName(parse(issuer)) === canonicalName(parse(subject))).toBe(verdict);
});

test.each([
  ['CN=A\u3000', 'CN=A', false],
  ['CN=Maße', 'CN=Masse', false],
  ['CN=Alice B,O=X', 'cn=alice  b, o=x', true],
  ['CN=Alice,O=X', 'O=X,CN=Alice', true],
  ['DC=a,DC=b', 'DC=b,DC=a', false],
  ['CN=Alice,O=X', 'CN=Alice', false],
  ['CN=Alice\\0A', 'CN=Alice', false],
  ['CN=Alice\\,O=X', 'CN=Alice,O=X', false],
  ['CN=Alice+O=X', 'CN=Alice,O=X', false],
])('whether %j is the expected %j', (name, expected, verdict) => {
  expect(isExpectedName(parse(name), parse(expected))).toBe(verdict);
});
