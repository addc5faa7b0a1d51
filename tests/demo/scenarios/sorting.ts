/** Which files a verdict rests on. */

import { truncateSync } from 'node:fs';
import type { Scenarios } from '../support/visits.ts';

export const sorting: Scenarios = {
  async 'knows files by their contents, in any order, and takes a drop on a row'(visitor) {
    const { folder } = visitor;
    folder.write('b.txt', folder.read('deed.p7s'));
    folder.write('c.pdf', Buffer.from(`\ufeff${folder.read('alice.pub')}`, 'utf16le'));
    await visitor.open('Verify');
    await visitor.drop('c.pdf');
    await visitor.verdict('Add the document and its signature.');
    await visitor.drop('b.txt');
    await visitor.drop('deed');
    await visitor.verdict('Valid signature');
    await visitor.press('Remove: Signature');
    await visitor.verdict('Add its signature.');

    // A document that is itself a key has to be put in its place.
    folder.succeed('sign bob.pub --key alice.key --out signed.p7s');
    await visitor.dropOn('#document-slot .role', 'bob.pub');
    await visitor.choose('Choose: Signature', 'signed.p7s');
    await visitor.verdict('“bob.pub” has not changed');
    await visitor.press('Start over');
    await visitor.verdict('Add the document, its signature, and a public key');
  },

  async "keeps the first sender's key by name, and offers the second's"(visitor) {
    const { folder } = visitor;
    folder.write('terms.txt', `${folder.read('bob.pub')}Our terms.`);
    folder.write('copy.pem', `Bob's key\n${folder.read('bob.pub')}`);
    await visitor.open('Verify');
    await visitor.drop('deed', 'deed.p7s', 'alice.pub');
    await visitor.verdict('Valid signature');

    await visitor.drop('invoice', 'invoice.p7s', 'bob.pub');
    await visitor.verdict(
      'No verdict yet “alice.pub” is still in use. Say whether to use “bob.pub”',
    );
    await visitor.press('Leave it out: bob.pub');
    await visitor.verdict(/^Unknown signer.*“alice.pub”, which is still in use/);
    await visitor.add('bob.pub');
    await visitor.press('Use it: bob.pub');
    await visitor.verdict(/^Valid signature.*the key in bob.pub/);

    await visitor.drop('invoice', 'terms.txt');
    await visitor.see('both look like a document');
    await visitor.verdict('Add the document.');
    // The same key in another file needs no answer.
    await visitor.drop('invoice', 'copy.pem');
    await visitor.verdict('Valid signature');
  },

  async 'gives no verdict while a root of the same name waits unused'(visitor) {
    await visitor.open('Verify');
    await visitor.drop('root.crt', 'deed');
    await visitor.drop('other.crt');
    await visitor.see(/This file was not used.*other.crt/);
    await visitor.drop('certified.p7s');
    await visitor.see('certified.p7s', '#signature-slot');
    await visitor.see(/This file was not used.*other.crt/);
    await visitor.verdict('No verdict yet “root.crt” is still in use.');
    await visitor.press('Use it: other.crt');
    expect(await visitor.verdict('Claims to be Alice')).not.toMatch(/^Valid/);
  },

  async 'takes a key after a file that was of no use'(visitor) {
    await visitor.open('Verify');
    await visitor.add('deed', 'deed.p7s', 'alice.key');
    await visitor.verdict(/^Not checked.*secret key.*use its .pub file/);
    await visitor.drop('alice.pub');
    await visitor.verdict('Valid signature');
  },

  async 'completes a chain with an intermediate certificate in its own file'(visitor) {
    for (const command of [
      'cert request --key bob.key --subject CN=Branch --out branch.csr',
      'cert issue --request branch.csr --ca-cert root.crt --ca-key root.key --ca --days 30 --out branch.crt',
      'cert issue --request alice.csr --ca-cert branch.crt --ca-key bob.key --days 7 --out leaf.crt',
      'sign note.txt --key alice.key --cert leaf.crt',
    ]) {
      visitor.folder.succeed(command);
    }
    await visitor.open('Verify');
    await visitor.add('note.txt', 'note.txt.p7s', 'root.crt');
    await visitor.verdict(/^Unknown signer.*No chain of certificates/);
    await visitor.add('branch.crt');
    await visitor.verdict(/^Valid signature.*Vouched for by Root, in root.crt/);
    await visitor.see('branch.crt 1 certificate, not trusted', '#extra-slot');
  },

  async 'withdraws a verdict as soon as a file is replaced'(visitor) {
    const { folder } = visitor;
    folder.write('huge.bin', '');
    truncateSync(folder.path('huge.bin'), 100e9);
    await visitor.open('Verify');
    await visitor.add('deed', 'deed.p7s', 'alice.pub');
    await visitor.verdict('Valid signature');
    await visitor.add('huge.bin');
    await visitor.see('100.0 GB');
    expect(await visitor.texts('#verdict')).toEqual(['Checking…']);
    await visitor.drop('deed');
    await visitor.verdict('“deed” has not changed');
  },
};
