/** Each case on which we disagree with an outside suite, with our verdict and the reason for it. */

export const PKITS = [
  {
    reason: 'DSA is not supported.',
    verdict: 'ERR_UNSUPPORTED_ALGORITHM',
    cases: ['4.1.4', '4.1.5'],
  },
  {
    reason:
      "The CRL is signed by another of the CA's keys. We take only that of the key which signed " +
      'the certificate, so that a CA of the same name can never clear it.',
    verdict: 'ERR_REVOCATION_UNKNOWN',
    cases: [
      '4.4.19',
      '4.5.1',
      '4.5.4',
      '4.5.6',
      '4.6.15',
      '4.6.17',
      '4.9.6',
      '4.12.7',
      '4.12.9',
      '4.13.19',
    ],
  },
  {
    reason: 'The path requires a policy and also maps policies, which is not supported.',
    verdict: 'ERR_CERTIFICATE_POLICY',
    cases: ['4.10.9', '4.10.11', '4.10.13', '4.10.14', '4.11.2', '4.11.4', '4.11.7'],
  },
  {
    reason: 'An indirect CRL is not supported.',
    verdict: 'ERR_REVOCATION_UNKNOWN',
    cases: ['4.14.22', '4.14.24', '4.14.25', '4.14.28', '4.14.29', '4.14.30', '4.14.33'],
  },
  {
    reason: 'A delta CRL is not supported, and the older whole one does not stand in for it.',
    verdict: 'ERR_REVOCATION_UNKNOWN',
    cases: ['4.15.2', '4.15.7', '4.15.8'],
  },
  {
    reason: 'Only a delta CRL lifts the hold.',
    verdict: 'ERR_CERTIFICATE_REVOKED',
    cases: ['4.15.5'],
  },
];

export const LIMBO = [
  {
    reason: 'The verifier is to set a greatest depth. We have no such option.',
    verdict: 'valid',
    cases: ['pathlen::max-chain-depth-0-exhausted', 'pathlen::max-chain-depth-1-exhausted'],
  },
  {
    reason:
      "The fault is in a host name, which is the TLS client's to match. No constraint applies to it.",
    verdict: 'valid',
    cases: [
      'rfc5280::ca-as-leaf-wrong-san',
      'rfc5280::san::ip-in-dns',
      'rfc5280::san::malformed',
      'rfc5280::san::underscore-dns',
    ],
  },
  {
    reason:
      'RFC 5280 tells the issuer whether to mark the extension critical. We obey it either way, ' +
      'as its path validation does.',
    verdict: 'valid',
    cases: [
      'crl::crlnumber-critical',
      'rfc5280::aki::critical-aki',
      'rfc5280::nc::permitted-dns-match-noncritical',
      'rfc5280::pc::ica-noncritical-pc',
      'rfc5280::root-non-critical-basic-constraints',
      'rfc5280::san::noncritical-with-empty-subject',
      'rfc5280::ski::critical-ski',
    ],
  },
  {
    reason: 'The issuer left out a field that only guides a search. The signatures decide.',
    verdict: 'valid',
    cases: [
      'rfc5280::aki::cross-signed-root-missing-aki',
      'rfc5280::aki::intermediate-missing-aki',
      'rfc5280::aki::leaf-missing-aki',
      'rfc5280::ca-empty-subject',
      'rfc5280::ski::intermediate-missing-ski',
      'rfc5280::ski::root-missing-ski',
    ],
  },
  {
    reason: 'A CRL without a number still says who is revoked. It cannot lift a hold.',
    verdict: 'valid',
    cases: ['crl::crlnumber-missing'],
  },
  {
    reason:
      'Section 4.1.2.2 asks verifiers to bear with such serial numbers, and PKITS 4.4.14 needs it.',
    verdict: 'valid',
    cases: ['rfc5280::serial::negative', 'rfc5280::serial::too-long', 'rfc5280::serial::zero'],
  },
  {
    reason: 'A leaf gains nothing by the usage keyCertSign, since only a CA is taken as an issuer.',
    verdict: 'valid',
    cases: ['rfc5280::leaf-ku-keycertsign'],
  },
  {
    reason:
      "Organisations' CAs write .example.com for the hosts under it, and OpenSSL reads it so too.",
    verdict: 'valid',
    cases: ['rfc5280::nc::invalid-dnsname-leading-period'],
  },
];
