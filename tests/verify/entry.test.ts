import * as root from 'picnic-pq';
import { createVerifier, fingerprint, parameterSetOf, verify } from 'picnic-pq/verify';
import { moduleBytes } from '../engine/support/modules.ts';
import { expectError, hex, sets, shake256, utf8, withBitsFlipped } from '../support/helpers.ts';

const message = utf8('a message');
const context = utf8('a context');
const keys = root.keygen();
const signature = root.sign(message, keys.secretKey);

const verifierOf = (build: Parameters<typeof moduleBytes>[0]) =>
  createVerifier({ module: new WebAssembly.Module(moduleBytes(build)) });

/** A copy of the entry that has not loaded its module yet. */
function freshEntry(): typeof import('picnic-pq/verify') {
  jest.resetModules();
  return require('picnic-pq/verify');
}

function spyOnCompiling() {
  const RealModule = WebAssembly.Module;
  return jest.spyOn(WebAssembly, 'Module').mockImplementation((bytes) => new RealModule(bytes));
}

afterEach(() => {
  jest.restoreAllMocks();
});

test('the entry exports these names and no others', () => {
  expect(Object.keys(freshEntry()).sort()).toEqual([
    'PicnicError',
    'createVerifier',
    'fingerprint',
    'parameterSetOf',
    'verify',
  ]);
});

test('importing compiles nothing, and using it compiles once and loads no addon', () => {
  const compile = spyOnCompiling();
  const openAddon = jest.spyOn(process, 'dlopen');

  const entry = freshEntry();
  expect(compile).not.toHaveBeenCalled();

  entry.verify(signature, message, keys.publicKey);
  entry.fingerprint(keys.publicKey);
  entry.createVerifier();
  expect(compile).toHaveBeenCalledTimes(1);
  expect(openAddon).not.toHaveBeenCalled();
});

describe.each(sets)('$name', (set) => {
  const { secretKey, publicKey } = root.keygen(set.name);
  const signature = root.sign(message, secretKey, { context });

  test.each([
    ['built-in', verify],
    ['scalar', verifierOf('verify-scalar').verify],
  ])('the %s module accepts a signature and nothing near it', (_, verify) => {
    const accepts = (candidate: Uint8Array) => verify(candidate, message, publicKey, { context });

    expect(accepts(signature)).toBe(true);
    expect(accepts(withBitsFlipped(signature, signature.length >> 1))).toBe(false);
    expect(accepts(signature.subarray(0, -1))).toBe(false);
    expect(accepts(new Uint8Array(set.lengths.maxSignature + 1))).toBe(false);
    expect(verify(signature, message.subarray(1), publicKey, { context })).toBe(false);
    expect(verify(signature, message, publicKey)).toBe(false);
  });

  test('a key has its set and its fingerprint', () => {
    expect(parameterSetOf(publicKey)).toEqual(set);
    expect(fingerprint(publicKey)).toBe(hex(shake256(publicKey, 32)));
  });
});

test('a malformed key and an argument that is not bytes throw', () => {
  expectError(() => verify(signature, message, keys.secretKey), 'ERR_INVALID_KEY');
  expectError(() => verify(signature, 'text', keys.publicKey), 'ERR_INVALID_ARGUMENT');
});

describe('createVerifier', () => {
  test.each([
    ['verify-simd', 'wasm-simd'],
    ['verify-scalar', 'wasm-scalar'],
    ['simd', 'wasm-simd'],
    ['scalar', 'wasm-scalar'],
  ])('takes the %s file, and gives only verify', (build, backend) => {
    const verifier = verifierOf(build);
    expect(verifier).toEqual({ backend, verify: expect.any(Function) });
    expect(verifier.verify(signature, message, keys.publicKey)).toBe(true);
  });

  test('refuses a foreign module and an unknown option', () => {
    for (const module of [null, {}, moduleBytes('verify-simd')]) {
      expectError(() => createVerifier({ module }), 'ERR_INVALID_ARGUMENT', /picnic-pq\/wasm/);
    }
    expectError(() => createVerifier({ backend: 'wasm-simd' }), 'ERR_INVALID_ARGUMENT', /module/);
  });
});

describe('when the SIMD module does not compile', () => {
  function failOnceWith(error: Error): void {
    spyOnCompiling().mockImplementationOnce(() => {
      throw error;
    });
  }

  test('for lack of SIMD, Node gets the scalar one', () => {
    failOnceWith(new WebAssembly.CompileError('invalid opcode 0xfd'));
    const verifier = freshEntry().createVerifier();

    expect(verifier.backend).toBe('wasm-scalar');
    expect(verifier.verify(signature, message, keys.publicKey)).toBe(true);
  });

  test('for lack of memory, the next call tries it again', () => {
    failOnceWith(new RangeError('Out of memory'));
    const entry = freshEntry();

    expectError(() => entry.createVerifier(), 'ERR_OUT_OF_MEMORY');
    expect(entry.createVerifier().backend).toBe('wasm-simd');
  });
});

test.each(['verify-simd', 'verify-scalar'])('the %s file exports nothing that signs', (build) => {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(moduleBytes(build)));
  const names = exported.map(({ name }) => name);
  expect(names).toContain('verify');
  for (const name of ['entropy_buffer', 'complete_key', 'check_key', 'sign']) {
    expect(names).not.toContain(name);
  }
});
