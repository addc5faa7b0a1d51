import type { Subcommand } from '../subcommand.ts';
import { certIssueCommand } from './cert-issue.ts';
import { certListCommand } from './cert-list.ts';
import { certMergeCommand } from './cert-merge.ts';
import { certReleaseCommand } from './cert-release.ts';
import { certRenewCommand } from './cert-renew.ts';
import { certRequestCommand } from './cert-request.ts';
import { certRevokeCommand } from './cert-revoke.ts';
import { certSelfCommand } from './cert-self.ts';
import { certVerifyCommand } from './cert-verify.ts';

export const certCommand: Subcommand = {
  name: 'cert',
  summary: 'issue, renew, revoke and verify X.509 certificates',
  description: 'Run a certificate authority (CA), ask one for a certificate, or verify a chain.',
  subcommands: [
    certSelfCommand,
    certRequestCommand,
    certIssueCommand,
    certRenewCommand,
    certRevokeCommand,
    certReleaseCommand,
    certListCommand,
    certMergeCommand,
    certVerifyCommand,
  ],
  examples: [
    'cert self --key root.key --subject CN=Root --ca --out root.crt',
    'cert request --key alice.key --subject CN=Alice --out alice.csr',
    'cert issue --request alice.csr --ca-cert root.crt --ca-key root.key --out alice.crt',
    'cert revoke --ca-cert root.crt --ca-key root.key --crl root.crl --new',
    'cert revoke bob.crt --ca-cert root.crt --ca-key root.key --crl root.crl',
    'cert verify alice.crt --trust root.crt --crl root.crl',
  ],
};
