// Someone who has not upgraded must be able to read what we write, and the other way round.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addTimestamp, signDocument, verifyDocument } from 'picnic-pq/document';
import { buildReleased, FIRST_RELEASE, hasReleasedCommit } from '../../scripts/past-release.ts';
import { classicalKey } from '../formats/support/holders.ts';
import { keysOf } from '../formats/support/parties.ts';
import { answering, certifyTsa } from '../formats/support/timestamps.ts';
import { describeWith } from '../support/prerequisites.ts';
import { FULL_SET, writeOurFiles } from './files.ts';

describeWith(
  { name: "the project's git history", isPresent: hasReleasedCommit(FIRST_RELEASE) },
  'The last release',
  () => {
    let command: string;
    let cwd: string;

    beforeAll(async () => {
      command = join(buildReleased(FIRST_RELEASE), 'dist/esm/command/main.js');
      cwd = await writeOurFiles('released', FULL_SET);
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
      'verify document.txt --signature stamped.p7s --key leaf.pub',
      'verify document.txt --signature stamped.p7s --trust root.crt --subject CN=Leaf,O=Example',
      'cert verify leaf.crt --trust root.crt',
      'cert verify second.crt --trust root.crt',
      'inspect leaf.csr',
      'inspect encrypted.key --passphrase-file passphrase',
    ])('accepts our files in "%s"', (args) => {
      expect(released(args)).toEqual({ status: 0, stderr: '' });
    });

    test('signs with our key and certificate, and we verify, add to and stamp that', async () => {
      expect(released('sign document.txt --key leaf.key --cert leaf.crt').status).toBe(0);
      const [document, signature, root] = ['document.txt', 'document.txt.p7s', 'root.crt'].map(
        (name) => readFileSync(join(cwd, name)),
      );
      const leaf = { subject: 'CN=Leaf,O=Example' };
      expect(await verifyDocument(document, signature, { trust: [root] })).toMatchObject(leaf);

      const clock = certifyTsa(classicalKey());
      const { secretKey } = keysOf('Second');
      const both = await signDocument(document, { secretKey, addTo: signature });
      const stamped = await addTimestamp(both, answering(clock));
      const trusting = { trust: [root], timestampTrust: [clock.certificate] };
      expect(await verifyDocument(document, stamped, trusting)).toMatchObject(leaf);
    });
  },
);
