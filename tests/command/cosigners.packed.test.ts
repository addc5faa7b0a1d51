import { generateKeyPairSync } from 'node:crypto';
import { Folder, failure, warning } from './support/folder.ts';

const folder = new Folder();

function writePair(name: string, type: string, options = {}, encoding = {}): void {
  const { privateKey, publicKey } = generateKeyPairSync(type, options);
  folder.write(`${name}.pem`, privateKey.export({ format: 'pem', type: 'pkcs8', ...encoding }));
  folder.write(`${name}.pub`, publicKey.export({ format: 'pem', type: 'spki' }));
}

beforeAll(() => {
  folder.succeed('keygen --out alice');
  writePair('ed', 'ed25519');
  writePair('ec', 'ec', { namedCurve: 'P-384' }, { type: 'sec1' });
  writePair('locked', 'ed25519', {}, { cipher: 'aes-256-cbc', passphrase: 'right' });
  const curve = { namedCurve: 'P-256' };
  writePair('der', 'ec', curve, { type: 'sec1', format: 'der' });
  writePair('old', 'ec', curve, { type: 'sec1', cipher: 'aes-256-cbc', passphrase: 'right' });
  writePair('edited', 'ed25519');
  folder.write('edited.pem', folder.read('edited.pem').toString().replaceAll('\n', '\r  '));
  writePair('x', 'x25519');
  folder.write('right', 'right\n');
  folder.write('wrong', 'wrong\n');
  folder.write('both.pub', `${folder.read('ec.pub')}${folder.read('ed.pub')}`);
});

test.each([
  ['ed', 'Ed25519', ''],
  ['ec', 'ECDSA', ''],
  ['der', 'ECDSA', ''],
  ['edited', 'Ed25519', ''],
  ['old', 'ECDSA', ' --cosigner-passphrase-file right'],
  ['locked', 'Ed25519', ' --cosigner-passphrase-file right'],
])('%s.pem cosigns, and the verdict says so only if that was checked', (name, cosigner, flags) => {
  folder.write(name, 'A contract.');
  folder.succeed(`sign ${name} --key alice.key --cosigner ${name}.pem${flags}`);
  const verify = `verify ${name} --key alice.pub`;
  expect(folder.json(`${verify} --cosigner ${name}.pub`)).toMatchObject({ status: 0, cosigner });
  expect(folder.json(verify)).toMatchObject({ status: 0, uncheckedSigners: 1 });
  expect(folder.json(verify).cosigner).toBeUndefined();
  expect(folder.run(`${verify} --cosigner both.pub`).status).toBe(
    ['ed', 'ec'].includes(name) ? 0 : 1,
  );
});

test('a hybrid is kept when its file is signed again without the cosigner', () => {
  folder.write('deed', 'A deed.');
  folder.succeed('sign deed --key alice.key --cosigner ed.pem');
  folder.succeed('sign deed --key alice.key --cosigner ed.pem');
  expect(folder.run('sign deed --key alice.key')).toEqual(warning('kept as deed.p7s.1'));
  expect(folder.run('verify deed --key alice.pub --cosigner ed.pub')).toEqual(
    failure(1, 'no cosigner'),
  );
});

test.each([
  ['sign right --key alice.key --cosigner ed.pub', 'secret key'],
  ['sign right --key alice.key --cosigner alice.key', 'no key for a cosigner'],
  ['sign right --key alice.key --cosigner x.pem', 'no key for a cosigner'],
  ['sign right --key alice.key --cosigner locked.pem --cosigner-passphrase-file wrong', 'is wrong'],
  ['sign right --key alice.key --cosigner ed.pem --out ed.pem', 'an input'],
  ['sign right --key alice.key --cosigner ed.pem --raw', 'cannot be used'],
  ['verify ed --key alice.pub --cosigner ed.pem', 'only public keys'],
  ['verify ed --key alice.pub --cosigner alice.pub', 'no key for a cosigner'],
  ['verify ed --cosigner ed.pub', 'Say whom you expect'],
])('%s is refused', (command, text) => {
  expect(folder.run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
});

test('sign --raw makes no token', () => {
  folder.write('input', `${Buffer.from('{"alg":"picnic-L1-FS"}').toString('base64url')}.e30`);
  expect(folder.run('sign input --key alice.key --raw')).toEqual(failure(2, 'a JWS'));
});
