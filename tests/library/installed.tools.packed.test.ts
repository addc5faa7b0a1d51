/** The C library, built from the tarball's sources and used from where CMake installed it. */

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Folder } from '../command/support/folder.ts';
import { inConsumer, inWorkspace, run } from '../packaging/support/project.ts';
import { describeWith, findTool } from '../support/prerequisites.ts';

const TOOLS = ['cmake', 'make', 'pkg-config', 'cc', 'c++', 'nm', 'python3'];
const STRICT = ['-Wall', '-Wextra', '-Wpedantic', '-Werror'];
const prerequisite = {
  name: `${TOOLS.join(', ')} on Linux`,
  isPresent: process.platform === 'linux' && TOOLS.every(findTool),
};

describeWith(prerequisite, 'the C library', () => {
  const source = inConsumer('node_modules/picnic-pq/core/c');
  const folder = inWorkspace('library');
  const installed = (path: string) => join(folder, 'installed', path);
  const picnic = require(inConsumer('node_modules/picnic-pq'));
  let flags: string[];

  beforeAll(() => {
    // Distributions build with -flto, which must not change what is exported.
    const options = ['-DCMAKE_INSTALL_LIBDIR=lib', '-DCMAKE_C_FLAGS=-flto'];
    run('cmake', ['-S', source, '-B', folder, ...options], source);
    run('cmake', ['--build', folder], folder);
    run('cmake', ['--install', folder, '--prefix', join(folder, 'staged')], folder);
    // Package managers move the tree.
    renameSync(join(folder, 'staged'), installed(''));
    const query = ['--cflags', '--libs', installed('lib/pkgconfig/picnic-pq.pc')];
    flags = [
      ...run('pkg-config', query, folder).trim().split(' '),
      `-Wl,-rpath,${installed('lib')}`,
    ];
  }, 300_000);

  function compile(compiler: string, file: string, ...options: string[]): string {
    const program = join(folder, `${file.replace(/\W/g, '-')}${options.length}`);
    run(compiler, [...STRICT, ...options, file, ...flags, '-o', program], source);
    return program;
  }

  test('exports what its headers declare, and nothing else', () => {
    const headers = installed('include/picnic-pq');
    const declared = readdirSync(headers).flatMap(
      (name) =>
        readFileSync(join(headers, name), 'utf8').match(
          /(?<=^PICNIC_\w*API[^(]*)picnic_\w+(?=\()/gm,
        ) ?? [],
    );
    expect(declared).toContain('picnic_is_valid');
    for (const [option, library] of [
      ['--dynamic', 'libpicnic-pq.so'],
      ['--extern-only', 'libpicnic-pq.a'],
    ]) {
      const listed = run('nm', [option, '--defined-only', installed(`lib/${library}`)], folder);
      expect(listed.match(/(?<=^\w+ \w )\S+/gm)?.sort()).toEqual(declared.sort());
    }
  });

  test.each([[[]], [['-static']]])('serves the C example, linked with %j', (options) => {
    const program = compile('cc', 'examples/sign.c', '-std=c11', ...options);
    for (const set of Object.keys(picnic.parameterSets)) {
      expect(run(program, [set], folder)).toBe(`Signed and verified with ${set}\n`);
    }
    expect(spawnSync(program, ['picnic-L2'])).toMatchObject({ status: 1 });
  });

  describe("the command's signatures", () => {
    const files = new Folder();
    const examples = join(folder, 'examples');
    const VERIFIERS = {
      'C, through find_package': [join(examples, 'verify')],
      'Python, through ctypes': [
        'python3',
        join(source, 'examples/verify.py'),
        installed('lib/libpicnic-pq.so'),
      ],
    };

    beforeAll(() => {
      const options = [
        `-DCMAKE_PREFIX_PATH=${installed('')}`,
        `-DCMAKE_C_FLAGS=${STRICT.join(' ')}`,
      ];
      run('cmake', ['-S', 'examples', '-B', examples, ...options], source);
      run('cmake', ['--build', examples], folder);
      files.write('order', 'Pay 10\0 to Alice');
      files.write('other', 'Pay 10\0 to Eve');
      files.succeed('keygen --out alice --set picnic3-L3');
      files.succeed('sign order --key alice.key --raw --context orders');
      files.succeed('sign order --key alice.key --raw --out bare.sig');
      files.write('alice.der', files.readDer('alice.pub'));
      files.write('windows.pub', files.read('alice.pub').toString().replaceAll('\n', '\r\n'));
    });

    test.each(Object.keys(VERIFIERS))('are verified from %s', (language) => {
      const [program, ...start] = VERIFIERS[language];
      const expected = {
        'order order.sig alice.pub orders': 0,
        'order order.sig alice.der orders': 0,
        'order bare.sig windows.pub': 0,
        'other order.sig alice.pub orders': 1,
        'order order.sig alice.pub refunds': 1,
        'order order.sig alice.pub': 1,
        'order bare.sig alice.pub orders': 1,
        'order order.sig alice.key orders': 2,
        'order missing alice.pub orders': 2,
      };
      const statusOf = (args: string) =>
        files.spawn(program, [...start, ...args.split(' ')]).status;
      expect(
        Object.fromEntries(Object.keys(expected).map((args) => [args, statusOf(args)])),
      ).toEqual(expected);
    });

    test('and the static library is a target of the package too', () => {
      expect(run(join(examples, 'sign'), [], folder)).toContain('Signed and verified');
    });
  });

  test('builds without the lattice schemes, if asked', () => {
    const plain = inWorkspace('plain-library');
    const options = ['-DPICNIC_PQ_LATTICE=OFF', '-DCMAKE_INSTALL_LIBDIR=lib'];
    run('cmake', ['-S', source, '-B', plain, ...options], source);
    run('cmake', ['--build', plain], plain);
    run('cmake', ['--install', plain, '--prefix', plain], plain);
    expect(readdirSync(join(plain, 'include/picnic-pq')).sort()).toEqual(['linkage.h', 'picnic.h']);
    const symbols = run('nm', ['lib/libpicnic-pq.so'], plain);
    expect(symbols).toContain('picnic_is_valid');
    expect(symbols).not.toMatch(/lattice|newhope/);
  }, 300_000);

  test.each(['c', 'c++'])(
    "has the addon's backends, and the lattice schemes, in %s",
    (language) => {
      const program = compile('cc', join(__dirname, 'lattice.c'), `-x${language}`);
      const native = picnic.availableBackends().filter((name: string) => name.startsWith('native'));
      expect(run(program, [], folder)).toBe(native.map((name: string) => `${name}\n`).join(''));
    },
  );

  test.each([
    ['if (picnic_verify_message(none, none, none).is_valid) return 1;', undefined],
    ['if (picnic_verify_message(none, none, none)) return 1;', /scalar|arithmetic/],
    ['if (picnic_verify_message(none, none, none) == 0) return 1;', /invalid operands/],
    ['picnic_verify_message(none, none, none);', /unused.result/],
    ['picnic_engine_verify(NULL, NULL, 0);', /unused.result/],
    ['if (picnic_engine_verify(NULL, NULL, 0) == PICNIC_OK) return 1;', /invalid operands/],
    ['if (picnic_engine_are_valid(NULL, NULL, 0) == PICNIC_OK) return 1;', /poisoned/],
    ['if (picnic_is_valid(none, none, none, none, NULL) == PICNIC_OK) return 1;', /poisoned/],
    // Those of version 0.1.0, which could be held wrongly.
    ...['sign', 'verify', 'start_verify', 'finish_verify'].map((name) => [
      `int picnic_${name}(void); return picnic_${name}() + (int)none.length;`,
      /undefined reference/,
    ]),
    ['picnic_sign_message(NULL, none, none);', /unused.result/],
  ])('lets the compiler judge: %s', (statement, complaint) => {
    const input = `#include <picnic.h>\nint main(void) { picnic_bytes none = {0}; ${statement} }`;
    const args = ['-Werror', '-xc', '-', ...flags, '-o', join(folder, 'careless')];
    const { stderr } = spawnSync('cc', args, { input, encoding: 'utf8' });
    expect(stderr).toMatch(complaint ?? /^$/);
  });
});
