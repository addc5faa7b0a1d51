import { parseTime } from '../../ts/src/command/arguments/parsers.ts';

test.each([
  ['2030-01-31', '2030-01-31T00:00:00.000Z'],
  ['2028-02-29T12:30Z', '2028-02-29T12:30:00.000Z'],
  ['2030-01-31T12:00:00+01:00', '2030-01-31T11:00:00.000Z'],
  ['2030-01-31 12:00:00-0530', '2030-01-31T17:30:00.000Z'],
  ['2030-01-01T00:00:00,123456789+02', '2029-12-31T22:00:00.123Z'],
  ['2030-01-31t12:00:00.5z', '2030-01-31T12:00:00.500Z'],
])('%s is %s', (text, expected) => {
  expect(parseTime(text).toISOString()).toBe(expected);
});

test.each(['', '2030', '1700000000', '01/02/2030', 'Jan 31 2030', '2030-1-31', '2030-01-31T12:00'])(
  '"%s" would be a guess',
  (text) => {
    expect(() => parseTime(text)).toThrow('ISO 8601');
  },
);

test.each(['2030-02-29', '2030-13-01', '2030-01-31T24:00Z', '2030-01-31T12:00+25:00'])(
  '%s does not exist',
  (text) => {
    expect(() => parseTime(text)).toThrow('no such');
  },
);
