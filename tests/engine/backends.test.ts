import { availableBackends, createPicnic, keygen, sign } from 'picnic-pq';
import {
  blockAddon,
  expectError,
  freshPackage,
  hex,
  sampleBytes,
  utf8,
} from '../support/helpers.ts';
import { moduleBytes, observedPicnic } from './support/modules.ts';

const seed = sampleBytes('seed', 32);
const message = utf8('a message');
const keys = keygen('picnic-L1-FS', { seed });
const signature = sign(message, keys.secretKey, { extraEntropy: false });

afterEach(() => {
  jest.restoreAllMocks();
});

function expectToWork({ keygen, getPublicKey, sign, verify }: ReturnType<typeof createPicnic>) {
  expect(keygen('picnic-L1-FS', { seed })).toEqual(keys);
  expect(getPublicKey(keys.secretKey)).toEqual(keys.publicKey);
  expect(hex(sign(message, keys.secretKey, { extraEntropy: false }))).toBe(hex(signature));
  expect(verify(signature, message, keys.publicKey)).toBe(true);
}

describe('choosing a backend', () => {
  test('the fastest comes first and is the default', () => {
    const backends = availableBackends();
    expect(backends.filter((name) => name.startsWith('wasm'))).toEqual([
      'wasm-simd',
      'wasm-scalar',
    ]);
    expect(createPicnic().backend).toBe(backends[0]);
  });

  test.each(availableBackends())('%s works when asked for by name', (backend) => {
    const picnic = createPicnic({ backend });
    expect(picnic.backend).toBe(backend);
    expectToWork(picnic);
  });

  test('a backend that is absent or unknown never falls back', () => {
    const backend = process.arch === 'arm64' ? 'native-avx2' : 'native-neon';
    expectError(() => createPicnic({ backend }), 'ERR_BACKEND_UNAVAILABLE');
    expectError(() => createPicnic({ backend: 'simd' }), 'ERR_INVALID_ARGUMENT', /wasm-simd/);
  });
});

describe('a module from the caller', () => {
  test.each(['simd', 'scalar'])('may be the %s file', (build) => {
    const picnic = createPicnic({ module: new WebAssembly.Module(moduleBytes(build)) });
    expect(picnic.backend).toBe(`wasm-${build}`);
    expectToWork(picnic);
  });

  test('must agree with a named backend', () => {
    const module = new WebAssembly.Module(moduleBytes('scalar'));
    expect(createPicnic({ module, backend: 'wasm-scalar' }).backend).toBe('wasm-scalar');
    expectError(() => createPicnic({ module, backend: 'wasm-simd' }), 'ERR_INVALID_ARGUMENT');
  });

  test.each(['verify-simd', 'verify-scalar'])('may not be the %s file', (build) => {
    const module = new WebAssembly.Module(moduleBytes(build));
    expectError(() => createPicnic({ module }), 'ERR_INVALID_ARGUMENT', /createVerifier/);
  });

  test('must be compiled, and ours', () => {
    const emptyModule = new WebAssembly.Module(moduleBytes('simd').subarray(0, 8));
    for (const module of [null, {}, moduleBytes('simd'), emptyModule]) {
      expectError(() => createPicnic({ module }), 'ERR_INVALID_ARGUMENT', /picnic-pq\/wasm/);
    }
  });

  test('must have this version of the interface', () => {
    const replaceExports = () => ({ interface_version: () => 2 });
    expectError(() => observedPicnic({ replaceExports }), 'ERR_INVALID_ARGUMENT', /version/);
  });
});

describe('a runtime with no addon', () => {
  beforeEach(blockAddon);

  test('gets WebAssembly, and learns the cause only if it asks for the addon', () => {
    const picnic = freshPackage();
    expect(picnic.availableBackends()).toEqual(['wasm-simd', 'wasm-scalar']);
    expectToWork(picnic);
    const askForAddon = () => picnic.createPicnic({ backend: 'native-portable' });
    const { cause } = expectError(askForAddon, 'ERR_BACKEND_UNAVAILABLE', /build-addon/);
    expect(cause.message).toMatch(/GLIBC/);
  });

  test('and no SIMD gets the scalar module, unless SIMD is asked for by name', () => {
    const RealModule = WebAssembly.Module;
    const isSimd = (bytes: Uint8Array) => moduleBytes('simd').equals(bytes);
    jest.spyOn(WebAssembly, 'validate').mockImplementation((bytes) => !isSimd(bytes));
    jest.spyOn(WebAssembly, 'Module').mockImplementation((bytes) => {
      if (isSimd(bytes)) {
        throw new WebAssembly.CompileError('invalid opcode 0xfd');
      }
      return new RealModule(bytes);
    });
    const picnic = freshPackage();

    expect(picnic.availableBackends()).toEqual(['wasm-scalar']);
    expectToWork(picnic);
    const askForSimd = () => picnic.createPicnic({ backend: 'wasm-simd' });
    expectError(askForSimd, 'ERR_BACKEND_UNAVAILABLE', /SIMD/);
  });

  test('that forbids compiling is told which directive to add', () => {
    jest.spyOn(WebAssembly, 'Module').mockImplementation(() => {
      throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
    });
    const picnic = freshPackage();

    expect(picnic.availableBackends()).toEqual([]);
    expectError(() => picnic.keygen(), 'ERR_BACKEND_UNAVAILABLE', /'wasm-unsafe-eval'/);
  });

  test('and no WebAssembly is told so, and can still read keys', () => {
    jest.replaceProperty(globalThis, 'WebAssembly', undefined);
    const picnic = freshPackage();

    expectError(() => picnic.keygen(), 'ERR_BACKEND_UNAVAILABLE', /WebAssembly is missing/);
    expect(picnic.parameterSetOf(keys.publicKey).name).toBe('picnic-L1-FS');
  });

  test('and no memory for an instance gets the fastest backend on the next call', () => {
    jest.spyOn(WebAssembly, 'Instance').mockImplementationOnce(() => {
      throw new RangeError('Out of memory: Cannot allocate Wasm memory for new instance');
    });
    const picnic = freshPackage();

    expectError(() => picnic.keygen(), 'ERR_OUT_OF_MEMORY');
    jest.restoreAllMocks();
    expect(picnic.createPicnic().backend).toBe('wasm-simd');
  });
});

test.each([
  [-2, 'ERR_INVALID_KEY', /malformed/],
  [-4, 'ERR_BACKEND_UNAVAILABLE', /constants/],
  [-5, 'ERR_OUT_OF_MEMORY', /memory/],
  [-6, 'ERR_INVALID_ARGUMENT', /argument/],
  [-7, 'ERR_BACKEND_UNAVAILABLE', /fault/],
  [-99, 'ERR_BACKEND_UNAVAILABLE', /status -99/],
])('status %i from the core is %s, never a result', (status, code, reason) => {
  const fail = () => status;
  const { picnic } = observedPicnic({
    replaceExports: () => ({ complete_key: fail, sign: fail, verify: fail }),
  });
  expectError(() => picnic.keygen(), code, reason);
  expectError(() => picnic.sign(message, keys.secretKey), code, reason);
  expectError(() => picnic.verify(signature, message, keys.publicKey), code, reason);
});
