import type { Command } from 'commander';
import { examples } from '../arguments/options.ts';
import { addCertIssue } from './cert-issue.ts';
import { addCertList } from './cert-list.ts';
import { addCertMerge } from './cert-merge.ts';
import { addCertRelease } from './cert-release.ts';
import { addCertRenew } from './cert-renew.ts';
import { addCertRequest } from './cert-request.ts';
import { addCertRevoke } from './cert-revoke.ts';
import { addCertSelf } from './cert-self.ts';
import { addCertVerify } from './cert-verify.ts';

export function addCert(program: Command): void {
  const cert = program
    .command('cert')
    .summary('issue, renew, revoke and verify X.509 certificates')
    .description('Run a certificate authority (CA), ask one for a certificate, or verify a chain.')
    .addHelpText(
      'after',
      examples(
        'cert self --key root.key --subject CN=Root --ca --out root.crt',
        'cert request --key alice.key --subject CN=Alice --out alice.csr',
        'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
        'cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl --new',
        'cert revoke bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl',
        'cert verify alice.crt --trust root.crt --crl root.crl',
      ),
    );
  addCertSelf(cert);
  addCertRequest(cert);
  addCertIssue(cert);
  addCertRenew(cert);
  addCertRevoke(cert);
  addCertRelease(cert);
  addCertList(cert);
  addCertMerge(cert);
  addCertVerify(cert);
}
