import fc from 'fast-check';
import { isExpectedName } from '../../ts/src/x509/name-matching.ts';
import { formatName, parseName } from '../../ts/src/x509/names.ts';
import { expectError } from '../support/helpers.ts';

const parse = (text: string) => parseName(text, 'subject');

test.each([
  ['CN=Alice,O=Example', 'CN=Alice,O=Example'],
  [' cn = Alice , o = Example ', 'CN=Alice,O=Example'],
  ['/C=DE/O=A, B/CN=x\\/y', 'CN=x/y,O=A\\, B,C=DE'],
  ['O="A, B",E=a@example.com', 'O=A\\, B,emailAddress=a@example.com'],
  ['UID=longer+CN=a', 'CN=a+UID=longer'],
  ['CN=\\ \\#\\ ', 'CN=\\ #\\ '],
  ['CN=Zo\\C3\\AB 🔑', 'CN=Zoë 🔑'],
  ['1.2.3.4=#020105', '1.2.3.4=#020105'],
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
    expect(Array.from(parse(printed), ([part]) => part.value.toString())).toEqual([text]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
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
