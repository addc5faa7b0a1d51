import { execFileSync } from 'node:child_process';
import { describeWithTool } from '../support/tools.ts';
import { writeOurFiles } from './files.ts';

// OpenSSL has no Picnic, so it reads the structures but checks no signature.
describeWithTool('openssl', 'OpenSSL parses', () => {
  let cwd: string;
  beforeAll(async () => {
    cwd = await writeOurFiles('openssl', 'picnic3-L1', { encrypted: true });
  });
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
  ])('%s', (command, expected) => {
    expect(openssl(command)).toMatch(expected);
  });
});
