/** Nothing here can run these addons, so the files are read as macOS would read them. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith } from '../../support/prerequisites.ts';
import { root, run } from '../support/project.ts';
import { addonFile, toolchainAnd } from './support.ts';

const OBJDUMP = join(root, '.toolchain/emscripten/bin/llvm-objdump');

const dump = (name: string, option: string) =>
  run(OBJDUMP, ['--macho', option, addonFile(name)], root);

const namesIn = (text: string) => [...new Set(text.match(/\b_\w+/g))].sort();

describeWith(toolchainAnd(), 'the addons for macOS', () => {
  describe.each([
    ['darwin-arm64', 'ARM64', '11.0'],
    ['darwin-x64', 'X86_64', '10.15'],
  ])('%s', (name, cpu, oldest) => {
    test(`is a library for ${cpu} that loads on ${oldest} and later`, () => {
      const headers = dump(name, '--private-headers');
      expect(headers).toMatch(new RegExp(`MH_MAGIC_64 +${cpu} .* DYLIB `));
      expect(headers).toMatch(/platform macos/);
      expect(headers.match(/minos (\S+)/)?.[1]).toBe(oldest);
    });

    test('needs no library but the system', () => {
      const libraries = dump(name, '--dylibs-used').match(/(?<=^\t)\S+/gm);
      expect(libraries).toEqual([`${name}.node`, '/usr/lib/libSystem.B.dylib']);
    });

    test("exports Node-API's two entries alone", () => {
      expect(namesIn(dump(name, '--exports-trie')).filter((each) => !/^__/.test(each))).toEqual([
        '_napi_register_module_v1',
        '_node_api_module_get_api_version_v1',
      ]);
    });

    test('takes Node-API, and nothing else, from the program that loads it', () => {
      const bindings = dump(name, '--bind') + dump(name, '--lazy-bind');
      const lookedUp = bindings.match(/(?<=flat-namespace +)\w+/g) ?? [];
      expect(lookedUp).toContain('_napi_get_cb_info');
      expect(lookedUp.filter((each) => !each.startsWith('_napi_'))).toEqual([]);
    });
  });

  // Apple's CPUs run no code without one. The layout is CS_CodeDirectory in XNU's cs_blobs.h.
  test('darwin-arm64 has a signature that covers every page before it', () => {
    const file = readFileSync(addonFile('darwin-arm64'));
    const headers = dump('darwin-arm64', '--private-headers');
    const start = Number(headers.match(/LC_CODE_SIGNATURE[\s\S]*?dataoff (\d+)/)?.[1]);
    const signature = file.subarray(start);
    const directory = signature.subarray(signature.readUInt32BE(16));
    const [magic, hashesAt, pages, codeLimit] = [0, 16, 28, 32].map((at) =>
      directory.readUInt32BE(at),
    );
    const pageBytes = 2 ** directory[39];
    expect([magic, codeLimit, pages]).toEqual([0xfade0c02, start, Math.ceil(start / pageBytes)]);

    const hashes = Array.from({ length: pages }, (_, page) => {
      const code = file.subarray(page * pageBytes, Math.min((page + 1) * pageBytes, start));
      return createHash('sha256').update(code).digest('hex');
    });
    expect(directory.toString('hex', hashesAt, hashesAt + 32 * pages)).toBe(hashes.join(''));
  });
});
