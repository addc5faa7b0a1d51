import { subtle } from 'picnic-pq/webcrypto';
import { parseJsonWebKey } from '../../ts/src/webcrypto/jwk.ts';
import { utf8 } from '../support/helpers.ts';

const error = new Error('Nothing to do with Picnic.');
const fail = () => {
  throw error;
};

afterEach(() => jest.restoreAllMocks());

test("supports passes on a getter's error, where it could say no", () => {
  const algorithm = Object.defineProperty({ name: 'picnic-L1-FS' }, 'context', { get: fail });
  expect(() => subtle.supports('sign', algorithm)).toThrow(error);
});

test("a decoder's failure is not blamed on the unwrapped key", () => {
  jest.spyOn(TextDecoder.prototype, 'decode').mockImplementation(fail);
  expect(() => parseJsonWebKey(utf8('{}'))).toThrow(error);
});
