// `openssl verify -crl_check_all`, with our provider, on the chains of the worlds' signers.
import { verifyCertificate } from 'picnic-pq/x509';
import type { Outcome } from '../command/support/folder.ts';
import { describeWith } from '../support/prerequisites.ts';
import { TLS_PROGRAMS } from '../tls/support/programs.ts';
import { Site } from '../tls/support/site.ts';
import { derOf, pemFor } from './files.ts';
import { BATCHES, worldsFrom } from './seeds.ts';
import type { Certificate, Crl, World } from './world.ts';

interface Case {
  readonly target: Certificate;
  readonly anchors: Certificate[];
  readonly others: Certificate[];
  readonly crls: Crl[];
}

/** Each applies only where its condition holds, and only in its own direction. */
const DIFFERENCES = [
  {
    reason: "OpenSSL does not hold the compromise of one certificate against its key's others",
    ours: 'ERR_CERTIFICATE_REVOKED',
    applies: ({ target, anchors, others, crls }: Case) => {
      const all = [...new Set([target, ...anchors, ...others])];
      const stolen = crls.flatMap(({ entries }) =>
        entries.filter(({ reason }) => reason?.endsWith('Compromise')),
      );
      return all.some(
        (each) =>
          stolen.some(({ serial }) => serial === each.serial) &&
          all.some((other) => other !== each && other.key === each.key),
      );
    },
  },
  {
    reason: 'OpenSSL reads one CRL of an issuer, so it misses a revocation that only another has',
    ours: 'ERR_CERTIFICATE_REVOKED',
    applies: (each: Case) => hasSeveralCrls(each),
  },
  ...['ERR_CERTIFICATE_EXPIRED', 'ERR_CERTIFICATE_NOT_YET_VALID'].map((ours) => ({
    reason: "The same, where we name the lesser fault of the revoked CA's other certificate",
    ours,
    applies: (each: Case) =>
      hasSeveralCrls(each) &&
      hasRepeats(casAbove(each).map(({ key }) => key)) &&
      crlsAbove(each).some(({ entries }) =>
        entries.some(({ serial }) => casAbove(each).some((ca) => ca.serial === serial)),
      ),
  })),
  {
    reason: 'OpenSSL falls back on an older CRL when the newest is out of date',
    ours: 'ERR_REVOCATION_UNKNOWN',
    applies: (each: Case) => hasSeveralCrls(each) && crlsAbove(each).some(({ to }) => to < 0),
  },
  {
    reason:
      'OpenSSL chooses a CRL before it checks the signature, so a forged one hides a genuine one',
    ours: 'valid',
    applies: (each: Case) => crlsAbove(each).some(({ signingKey }) => signingKey === 'Forger'),
  },
  {
    reason: 'OpenSSL builds one path, so a revoked or forged certificate of a CA hides its renewal',
    ours: 'valid',
    applies: (each: Case) => hasRepeats(casAbove(each).map(({ key }) => key)),
  },
  {
    reason: 'OpenSSL takes only a self-signed CA as a trust anchor, and goes on past any other',
    ours: 'valid',
    applies: (each: Case) =>
      [each.target, ...casAbove(each)].some(
        (anchor) =>
          each.anchors.includes(anchor) &&
          (anchor.role !== 'ca' || anchor.claimedKey !== anchor.key),
      ),
  },
];

const hasRepeats = (items: string[]) => new Set(items).size < items.length;
const hasSeveralCrls = (each: Case) => hasRepeats(crlsAbove(each).map((crl) => crl.claimedKey));

function casAbove({ target, anchors, others }: Case): Certificate[] {
  const all = [...new Set([...anchors, ...others])];
  const found = new Set([target]);
  for (const { claimedKey } of found) {
    for (const ca of all.filter(({ key, role }) => key === claimedKey && role === 'ca')) {
      found.add(ca);
    }
  }
  return [...found].slice(1);
}

function crlsAbove(each: Case): Crl[] {
  return each.crls.filter(({ claimedKey }) => casAbove(each).some(({ key }) => key === claimedKey));
}

function casesIn({ signers, verifier, embedded }: World): Case[] {
  const anchors = verifier.trust.flatMap(({ certificates }) => certificates);
  const files = [...verifier.chain, embedded];
  const others = files.flatMap(({ certificates }) => certificates);
  const crls = [
    ...(verifier.crls ?? []),
    ...[...verifier.trust, ...files].flatMap((file) => file.crls),
  ];
  const targets = new Set(signers.flatMap(({ certificate }) => certificate ?? []));
  return anchors.length > 0
    ? Array.from(targets, (target) => ({ target, anchors, others, crls }))
    : [];
}

describeWith(TLS_PROGRAMS, 'openssl verify', () => {
  const site = new Site();
  beforeAll(() => site.configure());

  function tryOpenssl({ target, anchors, others, crls }: Case): Outcome {
    site.write('target', pemFor(target));
    site.write('trusted', [...anchors, ...crls].map(pemFor).join(''));
    site.write('others', [target, ...others].map(pemFor).join(''));
    const trusting = '-no-CApath -no-CAstore -CAfile trusted -untrusted others';
    return site.tryOpenssl(`verify -crl_check_all ${trusting} target`);
  }

  const ourVerdictOn = ({ target, anchors, others, crls }: Case): Promise<string> =>
    verifyCertificate(derOf(target), {
      trust: anchors.map(derOf),
      chain: others.map(derOf),
      crls: crls.map(derOf),
    }).then(
      () => 'valid',
      ({ code }) => code,
    );

  test.each(BATCHES)(
    'agrees on the worlds from %i, or differs for a known reason',
    async (first) => {
      const tally = { valid: 0, refused: 0, explained: 0, unexplained: [] };
      for (const world of worldsFrom(first)) {
        for (const each of casesIn(world)) {
          const verdict = await ourVerdictOn(each);
          const { status, stderr } = tryOpenssl(each);
          expect(stderr).toMatch(/^$|verification failed/);
          if ((status === 0) === (verdict === 'valid')) {
            tally[verdict === 'valid' ? 'valid' : 'refused']++;
          } else if (DIFFERENCES.some(({ ours, applies }) => ours === verdict && applies(each))) {
            tally.explained++;
          } else {
            tally.unexplained.push(
              `${world.seed}, serial ${each.target.serial}: ${verdict}. ${stderr}`,
            );
          }
        }
      }
      expect(tally.unexplained).toEqual([]);
      expect(Math.min(tally.valid, tally.refused)).toBeGreaterThan(tally.explained);
    },
  );
});
