// Someone who has not upgraded must be able to read what we write, and the other way round.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyDocument } from 'picnic-pq/document';
import { buildReleased, hasReleasedCommit } from '../../scripts/released.ts';
import { describeWith } from '../support/prerequisites.ts';
import { writeOurFiles } from './files.ts';

describeWith(
  { name: "the project's git history", isPresent: hasReleasedCommit() },
  'The last release',
  () => {
    let command: string;
    let cwd: string;

    beforeAll(async () => {
      command = join(buildReleased(), 'dist/esm/command/main.js');
      cwd = await writeOurFiles('released', 'picnic3-L1', { encrypted: true });
      writeFileSync(join(cwd, 'passphrase'), 'correct horse');
    }, 300_000);

    const released = (args: string) => {
      const { status, stderr } = spawnSync(process.execPath, [command, ...args.split(' ')], {
        cwd,
        encoding: 'utf8',
      });
      return { status, stderr };
    };

    test.each([
      'verify document.txt --signature bare.p7s --key leaf.pub',
      'verify document.txt --signature certified.p7s --trust root.crt --subject CN=Leaf,O=Example',
      'verify document.txt --signature sha512.p7s --key leaf.pub',
      'cert verify leaf.crt --trust root.crt',
      'inspect leaf.csr',
      'inspect encrypted.key --passphrase-file passphrase',
    ])('accepts our files in "%s"', (args) => {
      expect(released(args)).toEqual({ status: 0, stderr: '' });
    });

    test('signs with our key and certificate, and we verify that', async () => {
      expect(released('sign document.txt --key leaf.key --cert leaf.crt').status).toBe(0);
      const [document, signature, root] = ['document.txt', 'document.txt.p7s', 'root.crt'].map(
        (name) => readFileSync(join(cwd, name)),
      );
      expect(await verifyDocument(document, signature, { trust: [root] })).toMatchObject({
        subject: 'CN=Leaf,O=Example',
      });
    });
  },
);
