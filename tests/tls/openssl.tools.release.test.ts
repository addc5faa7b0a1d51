/** The `openssl` command with the provider, and the files that pass between it and ours. */

import { failure } from '../command/support/folder.ts';
import { readRecordedDigests } from '../core/support/recorded-digests.ts';
import { describeWith } from '../support/prerequisites.ts';
import { OPENSSL_VERSIONS, startServer, TLS_PROGRAMS } from './support/programs.ts';
import { Site } from './support/site.ts';

describeWith(TLS_PROGRAMS, 'openssl', () => {
  describe.each(OPENSSL_VERSIONS)('%s', (_, program) => testCommand(program));
});

function testCommand(program: string): void {
  const site = new Site(program);
  const refusal = (reason: string) => ({ status: 1, stderr: expect.stringContaining(reason) });

  beforeAll(() => {
    site.configure();
    site.write('note', 'A message of more than a digest. '.repeat(300));
    site.write('passphrase', 'sesame');
    site.certify('root');
  });

  test.each(Object.keys(readRecordedDigests()))('exchanges keys and signatures of %s', (set) => {
    site.succeed(`keygen --set ${set} --out ${set}`);
    expect(site.openssl(`pkey -in ${set}.key`)).toBe(site.read(`${set}.key`).toString());
    expect(site.openssl(`pkey -in ${set}.key -pubout`)).toBe(site.read(`${set}.pub`).toString());
    site.succeed(`sign note --raw --key ${set}.key --out ${set}.sig`);
    site.openssl(`pkeyutl -verify -rawin -in note -pubin -inkey ${set}.pub -sigfile ${set}.sig`);

    site.openssl(`genpkey -algorithm picnic -pkeyopt set:${set} -outform DER -out their.der`);
    site.openssl('pkey -in their.der -pubout -outform DER -out their.pub');
    expect(site.json('inspect their.der').contents).toMatchObject([{ algorithm: set }]);
    site.openssl('pkeyutl -sign -rawin -in note -inkey their.der -out their.sig');
    site.succeed('verify note --raw --signature their.sig --key their.pub');
  });

  test('makes picnic-L1-FS by default, describes it, and refuses an unknown set', () => {
    site.openssl('genpkey -algorithm picnic -out default.key');
    const text = site.openssl('pkey -in default.key -check -text -noout');
    const secret = site.readDer('default.key').subarray(-49).toString('hex');
    expect(text).toMatch(/^Key is valid\npicnic-L1-FS Private-Key:/);
    expect(text.replace(/[:\s]/g, '')).toContain(`priv${secret}pub01${secret.slice(34)}`);
    expect(site.openssl('pkey -in default.key -text_pub -noout')).not.toContain('priv');

    const unknown = site.tryOpenssl('genpkey -algorithm picnic -pkeyopt set:picnic-L2');
    expect(unknown).toMatchObject({ ...refusal('unknown parameter set'), stdout: '' });
    const withBits = site.tryOpenssl('req -new -newkey picnic:256 -noenc -subj /CN=a');
    expect(withBits).toMatchObject(refusal('It takes no bits'));
    expect(site.tryOpenssl('genpkey -algorithm picnic3-L1')).toMatchObject({ status: 1 });
  });

  test('accepts our signature with a certificate as CAdES', () => {
    site.issue('signer', '--days 1');
    site.succeed('sign note --key signer.key --cert signer.crt');
    const verifying = 'cms -verify -cades -binary -inform DER -in note.p7s -content note';
    expect(site.openssl(`${verifying} -CAfile root.crt`)).toBe(site.read('note').toString());
  });

  test('exchanges encrypted keys', () => {
    site.succeed('keygen --out locked --passphrase-file passphrase');
    const opened = site.openssl('pkey -in locked.key -passin file:passphrase -pubout');
    expect(opened).toBe(site.read('locked.pub').toString());

    for (const command of [
      'genpkey -algorithm picnic -aes256 -pass file:passphrase',
      'pkey -in root.key -aes256 -passout file:passphrase',
      'req -new -newkey picnic -subj /CN=a -passout file:passphrase -out unused.csr -keyout -',
    ]) {
      site.write('encrypted.key', site.openssl(command));
      expect(site.read('encrypted.key').toString()).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY/);
      site.succeed('key public encrypted.key --passphrase-file passphrase --out -');
    }
  });

  test('refuses a changed message, a digest and a damaged key', () => {
    site.succeed('sign note --raw --key root.key --out root.sig');
    const verify = 'pkeyutl -verify -rawin -pubin -inkey root.pub -sigfile root.sig';
    expect(site.tryOpenssl(`${verify} -in passphrase`)).toMatchObject({ status: 1 });
    expect(site.tryOpenssl('dgst -sha256 -sign root.key note')).toMatchObject({ status: 1 });

    const damaged = site.readDer('root.key');
    damaged[30] ^= 1;
    site.write('damaged.der', damaged);
    expect(site.tryOpenssl('pkey -in damaged.der')).toMatchObject({ status: 1, stdout: '' });
  });

  test('verifies our certificates and revocation lists, and we issue on its request', () => {
    site.openssl(
      'req -new -newkey picnic -pkeyopt set:picnic3-L1 -noenc -keyout b.key -subj /CN=b -out b.csr',
    );
    site.succeed('cert issue --request b.csr --ca-cert root.crt --ca-key root.key --out b.crt');
    site.openssl('verify -x509_strict -check_ss_sig -CAfile root.crt b.crt');
    expect(site.openssl('x509 -in b.crt -text -noout')).toMatch(
      /Signature Algorithm: picnic[\s\S]*picnic3-L1 Public-Key/,
    );

    site.succeed('cert revoke b.crt --ca-cert root.crt --ca-key root.key --crl root.crl --new');
    const revoked = site.tryOpenssl('verify -crl_check -CRLfile root.crl -CAfile root.crt b.crt');
    expect(revoked.stderr).toContain('certificate revoked');

    const forged = site.readDer('b.crt');
    forged[forged.length - 100] ^= 1;
    site.write('forged.der', forged);
    expect(site.tryOpenssl('verify -CAfile root.crt forged.der').stderr).toContain(
      'signature failure',
    );
  });

  test('obeys our name constraints', () => {
    site.certify('team', 'root', '--ca --days 9 --permit-dns a.test --permit-email a.test');
    site.certify('inside', 'team', '--dns www.a.test --email bob@a.test');
    const verify = (leaf: string) =>
      site.tryOpenssl(`verify -x509_strict -CAfile root.crt -untrusted team.crt ${leaf}`);
    expect(verify('inside.crt').status).toBe(0);

    // We refuse to issue these, so OpenSSL does, with the intermediate's key.
    for (const name of ['DNS:b.test', 'DNS:aa.test', 'email:bob@b.test']) {
      site.write('names.cnf', `subjectAltName=${name}`);
      site.openssl(
        'x509 -req -in inside.csr -CA team.crt -CAkey team.key -extfile names.cnf -out outside.crt',
      );
      expect(verify('outside.crt').stderr).toContain('permitted subtree violation');
      expect(site.run('cert verify outside.crt --trust root.crt --chain team.crt')).toEqual(
        failure(1, 'ERR_NAME_CONSTRAINT'),
      );
    }
  });

  test('obeys a hold and its release, for a certificate that names its CRL', () => {
    site.certify('holder');
    site.certify('held', 'holder', '--crl-url http://a.test/holder.crl --hours 2');
    const changing = 'held.crt --ca-cert holder.crt --ca-key holder.key --crl holder.crl';
    const verify = () =>
      site.tryOpenssl('verify -crl_check -CRLfile holder.crl -CAfile holder.crt held.crt');
    site.succeed(`cert revoke ${changing} --reason certificateHold --new`);
    expect(verify().stderr).toContain('certificate revoked');
    site.succeed(`cert release ${changing}`);
    expect(verify().status).toBe(0);
    expect(site.openssl('x509 -in held.crt -noout -text')).toContain(
      'URI:http://a.test/holder.crl',
    );
  });

  test('takes a certificate with no terms for documents, and not for TLS', () => {
    site.certify('bank.example', 'root');
    const verifyFor = (purpose: string) =>
      site.tryOpenssl(`verify -purpose ${purpose} -CAfile root.crt bank.example.crt`).status;
    expect(['smimesign', 'sslserver', 'sslclient'].map(verifyFor)).toEqual([0, 2, 2]);
  });

  test('writes with -text a key that we do not call encrypted while the text is there', () => {
    site.openssl('genpkey -algorithm picnic -text -out text.key');
    const before = site.read('text.key');
    const outcome = site.run('key passphrase text.key --new-passphrase-file passphrase');
    expect(outcome).toEqual(failure(2, 'would stay readable'));
    expect(site.read('text.key')).toEqual(before);
  });

  test('makes a root and issues on our request, and we verify the chain', () => {
    site.openssl('req -x509 -newkey picnic -noenc -keyout ca.key -subj /CN=ca -out ca.crt');
    site.succeed('cert request --key root.key --subject CN=c --out c.csr');
    site.openssl('req -in c.csr -verify -noout');
    site.openssl('x509 -req -in c.csr -CA ca.crt -CAkey ca.key -out c.crt');
    site.succeed('cert verify c.crt --trust ca.crt');
  });

  test('makes no key of another set for the OID of one', () => {
    const outcome = site.tryOpenssl('genpkey -algorithm 1.3.6.1.4.1.22554.2.6.1.6');
    expect(outcome).toMatchObject({ ...refusal('unsupported'), stdout: '' });
  });

  test('exchanges signatures with a context, and refuses options that it would not honour', () => {
    site.succeed('sign note --raw --context orders --key root.key --out ours.sig');
    const verify = 'pkeyutl -verify -rawin -in note -pubin -inkey root.pub -sigfile ours.sig';
    site.openssl(`${verify} -pkeyopt context-string:orders`);
    expect(site.tryOpenssl(verify).status).toBe(1);

    const sign = 'pkeyutl -sign -rawin -in note -inkey root.key -out theirs.sig -pkeyopt';
    site.openssl(`${sign} context-string:orders`);
    site.succeed('verify note --raw --context orders --key root.pub --signature theirs.sig');
    expect(site.tryOpenssl(`${sign} deterministic:1`).status).toBe(1);
    expect(site.tryOpenssl('genpkey -algorithm picnic -pkeyopt hexseed:00').status).toBe(1);
  });

  test.each(['shake256', 'sha512'])('exchanges signed documents over %s', (digest) => {
    site.certify(digest, 'root');
    const [key, certificate] = [`${digest}.key`, `${digest}.crt`];
    site.succeed(
      `sign note --key ${key} --cert ${certificate} --digest ${digest} --out ${digest}.p7s`,
    );
    const verify = `cms -verify -binary -inform DER -in ${digest}.p7s -CAfile root.crt -content`;
    site.openssl(`${verify} note`);
    expect(site.tryOpenssl(`${verify} passphrase`).status).not.toBe(0);

    site.openssl(
      `cms -sign -binary -md ${digest} -in note -signer ${certificate} -inkey ${key} -outform DER -out their.p7s`,
    );
    site.succeed('verify note --signature their.p7s --trust root.crt');
  });

  test('exchanges attached documents, streamed ones too', () => {
    site.certify('attacher', 'root');
    site.write('long', Buffer.alloc(600_000, 'in many pieces'));
    site.succeed('sign long --key attacher.key --cert attacher.crt --attach --description v1');
    site.openssl('cms -verify -binary -inform DER -in long.p7m -CAfile root.crt -out long.out');
    expect(site.read('long.out').equals(site.read('long'))).toBe(true);

    const signing =
      'cms -sign -binary -nodetach -md sha512 -in long -signer attacher.crt -inkey attacher.key';
    for (const [at, form] of [
      '-outform DER',
      '-outform DER -stream',
      '-outform PEM -stream',
    ].entries()) {
      site.openssl(`${signing} ${form} -out their.p7m`);
      site.succeed('sign their.p7m --key root.key --add');
      site.succeed(`verify their.p7m --trust root.crt --extract their-${at}`);
      expect(site.read(`their-${at}`).equals(site.read('long'))).toBe(true);
    }
  });

  test('issues from a request with our configuration, for any kind of key', () => {
    site.openssl('req -new -newkey ed25519 -noenc -keyout ed.key -subj /CN=ed -out ed.csr');
    site.openssl('x509 -req -in ed.csr -key ed.key -out ed.crt');
  });

  test('makes a mutual handshake with itself', async () => {
    site.issue('server', '--dns localhost --usage serverAuth');
    site.issue('client', '--usage clientAuth');
    const as = (name: string) =>
      `-cert ${name}.crt -key ${name}.key -CAfile root.crt -verify_return_error`;
    const server = await startServer(
      (port) => [
        program,
        ...`s_server -accept 127.0.0.1:${port} -www -Verify 1 ${as('server')}`.split(' '),
      ],
      site.directory,
      site.env,
    );
    try {
      const visit = `s_client -connect 127.0.0.1:${server.port} -verify_hostname localhost -ign_eof ${as('client')}`;
      const { stdout } = site.runWith(
        site.env,
        [program, ...visit.split(' ')],
        'GET / HTTP/1.0\r\n\r\n',
      );
      expect(stdout).toMatch(
        /Peer signature type: picnic.*200 ok.*Client certificate.*CN ?= ?client/s,
      );
    } finally {
      await server.stop();
    }
  });
}
