import { PicnicError, parameterSets } from 'picnic-pq';
import { freshPackage, sets } from './support/helpers.ts';

afterEach(() => {
  jest.restoreAllMocks();
});

test('the entry exports these names and no others', () => {
  expect(Object.keys(freshPackage()).sort()).toEqual([
    'PicnicError',
    'availableBackends',
    'createPicnic',
    'fingerprint',
    'getPublicKey',
    'keygen',
    'parameterSetOf',
    'parameterSets',
    'sign',
    'verify',
  ]);
});

test('importing compiles nothing and defines no global', () => {
  const compile = jest.spyOn(WebAssembly, 'Module');
  const globalsBefore = Reflect.ownKeys(globalThis);

  freshPackage();

  expect(compile).not.toHaveBeenCalled();
  expect(Reflect.ownKeys(globalThis)).toEqual(globalsBefore);
});

test('a parameter set shows only its public facts', () => {
  expect(parameterSets['picnic-L1-full']).toEqual({
    name: 'picnic-L1-full',
    id: 10,
    level: 1,
    lengths: { publicKey: 35, secretKey: 52, maxSignature: 32061 },
  });
});

test('the parameter sets cannot be changed', () => {
  const objects = [parameterSets, ...sets, ...sets.map(({ lengths }) => lengths)];
  expect(objects.every(Object.isFrozen)).toBe(true);
});

describe('PicnicError', () => {
  const error = new PicnicError('ERR_INVALID_KEY', 'a reason');

  test('is an Error with a name and a code', () => {
    expect(error).toBeInstanceOf(Error);
    expect(String(error)).toBe('PicnicError: a reason');
    expect(error.code).toBe('ERR_INVALID_KEY');
  });

  test('matches errors from another copy of the package', () => {
    const OtherCopy = freshPackage().PicnicError;
    expect(OtherCopy).not.toBe(PicnicError);
    expect(error instanceof OtherCopy).toBe(true);
  });

  test('matches nothing else', () => {
    for (const value of [new Error(), { ...error }, null, undefined, 'PicnicError']) {
      expect(value instanceof PicnicError).toBe(false);
    }
  });

  test('leaves a subclass to match only its own instances', () => {
    class Subclass extends PicnicError {}
    expect(error instanceof Subclass).toBe(false);
    expect(new Subclass('ERR_INVALID_KEY', '') instanceof Subclass).toBe(true);
  });
});
