import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { signatureValueOf, signersOf, tokenOf } from '../formats/support/timestamps.ts';
import { type Authority, createAuthority } from '../support/authority.ts';
import { describeWithTool } from '../support/prerequisites.ts';
import { FULL_SET, writeOurFiles } from './files.ts';

// OpenSSL has no Picnic, so it reads the structures but checks no signature of ours.
describeWithTool('openssl', 'OpenSSL', () => {
  let authority: Authority;
  let cwd: string;
  beforeAll(async () => {
    authority = createAuthority('RSA');
    cwd = await writeOurFiles('openssl', FULL_SET, authority.reply);
  });
  afterAll(() => authority.close());
  const openssl = (command: string) =>
    execFileSync('openssl', command.split(' '), { cwd, encoding: 'utf8', stdio: 'pipe' });

  test.each([
    ['asn1parse -in leaf.pub', /22554\.2\.6\.1\.7\n.*BIT STRING/],
    ['asn1parse -in leaf.key', /22554\.2\.6\.1\.7\n.*OCTET STRING/],
    ['asn1parse -in encrypted.key', /PBES2.*PBKDF2.*hmacWithSHA256.*aes-256-cbc/s],
    ['x509 -in root.crt -noout -ext basicConstraints,keyUsage', /CA:TRUE/],
    ['x509 -in leaf.crt -noout -issuer -nameopt RFC2253', /^issuer=CN=Root,O=Example$/m],
    ['req -in leaf.csr -noout -subject -nameopt RFC2253', /^subject=CN=Leaf,O=Example$/m],
    [
      'cms -cmsout -print -inform DER -in bare.p7s',
      /subjectKeyIdentifier.*shake256.*messageDigest/s,
    ],
    ['cms -cmsout -print -inform DER -in sha512.p7s', /sha512.*messageDigest.*22554\.2\.6\.2\)/s],
    ['cms -cmsout -print -inform DER -in certified.p7s', /d\.certificate.*CN=Leaf.*messageDigest/s],
    [
      'x509 -in second.crt -noout -ext subjectAltName',
      /^(?=.*DNS:example\.com)(?=.*192\.0\.2\.1)(?=.*2001:DB8:0:0:0:0:0:1).*email:a@example\.com/m,
    ],
    ['x509 -in second.crt -noout -ext extendedKeyUsage', /Code Signing, E-mail Protection/],
    [
      'crl -in root.crl -noout -text',
      /Version 2.*Next Update.*Authority Key Identifier.*CRL Number.*Serial.*Key Compromise/s,
    ],
    ['cms -cmsout -print -inform DER -in two-signers.p7s', /signerInfos.*(messageDigest.*){2}/s],
    ['cms -cmsout -print -inform DER -in stamped.p7s', /unsignedAttrs:\s+.*timeStampToken/],
  ])('parses our file in "%s"', (command, expected) => {
    expect(openssl(command)).toMatch(expected);
  });

  test("accepts the token that we attach, for our signature's value alone", () => {
    const [signer] = signersOf(readFileSync(join(cwd, 'stamped.p7s')));
    writeFileSync(join(cwd, 'token.der'), tokenOf(signer));
    writeFileSync(join(cwd, 'value.bin'), signatureValueOf(signer));
    writeFileSync(join(cwd, 'authority.crt'), authority.root);
    const verify = (data) =>
      openssl(`ts -verify -token_in -in token.der -CAfile authority.crt -data ${data}`);
    expect(verify('value.bin')).toMatch(/Verification: OK/);
    expect(() => verify('document.txt')).toThrow(/imprint mismatch/);
  });
});
