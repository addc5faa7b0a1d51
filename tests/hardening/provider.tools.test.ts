import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { providerVersionFlag } from '../../scripts/binaries/recipes.ts';
import { describeWith } from '../support/prerequisites.ts';
import { run } from './expectations.ts';
import { buildProgram, SANITIZER_FLAGS, TOOLCHAIN } from './programs.ts';

const OPENSSL = resolve('.toolchain/runtimes/conda');
const FILES = ['main', 'interface', 'options', 'contexts', 'decoders', 'wiping', 'handshakes'];

const prerequisite = {
  ...TOOLCHAIN,
  isPresent: TOOLCHAIN.isPresent && existsSync(`${OPENSSL}/lib/libssl.so`),
};

describeWith(prerequisite, 'under the sanitizers, the OpenSSL provider', () => {
  let program: string;
  beforeAll(() => {
    program = buildProgram(
      'provider',
      'clang',
      FILES.map((name) => `openssl/${name}.c`),
      [...SANITIZER_FLAGS, '-pthread', `-isystem${OPENSSL}/include`, providerVersionFlag()],
      { linkFlags: [`-L${OPENSSL}/lib`, `-Wl,-rpath,${OPENSSL}/lib`, '-lssl', '-lcrypto', '-ldl'] },
    );
  }, 300_000);

  test.each([
    ["serves OpenSSL's interface for every set", 'interface'],
    ['honours or refuses each parameter', 'options'],
    ['loads on eight threads at once, in each of 150 processes', 'loading'],
    ["encrypts a key in its caller's library context", 'own-context'],
    ['takes no mutant of a key but another whole key', 'decoders'],
    ['wipes each key that it frees', 'wiping'],
    ['makes 1,000 mutual handshakes on four threads, with level memory', 'handshakes'],
  ])(
    '%s',
    (_, suite) => {
      expect(run(program, suite)).toMatchObject({ status: 0, stderr: '' });
    },
    600_000,
  );
});
