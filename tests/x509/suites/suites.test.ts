// Two outside suites of path validation. differences.ts gives the reason wherever we disagree.
import { PicnicError } from 'picnic-pq';
import { verifyCertificate } from 'picnic-pq/x509';
import { describeWithVectors, readVectorBytes, readVectorFile } from '../../support/vectors.ts';
import { LIMBO, PKITS } from './differences.ts';

/** Gives 'valid', or the code of the refusal. */
async function verdictOn(certificate, options): Promise<string> {
  try {
    await verifyCertificate(certificate, { ...options, allowClassical: true });
    return 'valid';
  } catch (error) {
    expect(error).toBeInstanceOf(PicnicError);
    return error.code;
  }
}

/** Our verdict on each case where it is not the suite's. */
async function differencesIn(cases): Promise<Record<string, string>> {
  const differences = {};
  for (const { id, isValid, certificate, options } of cases) {
    const verdict = await verdictOn(certificate, options);
    if ((verdict === 'valid') !== isValid) {
      differences[id] = verdict;
    }
  }
  return differences;
}

const listed = (differences) =>
  Object.fromEntries(differences.flatMap(({ verdict, cases }) => cases.map((id) => [id, verdict])));

describeWithVectors("NIST's PKITS", () => {
  const certificateIn = (name: string) => readVectorBytes(`pkits/certs/${name}`);
  const crlIn = (name: string) => readVectorBytes(`pkits/crls/${name}`);

  function readCases(order: (files: Buffer[]) => Buffer[]) {
    return JSON.parse(readVectorFile('pkits/cases.json')).map((each) => ({
      id: `${each.id[0]}.${Number(each.id.slice(1, 3))}.${Number(each.id.slice(3))}`,
      isValid: each.valid,
      certificate: certificateIn(each.certificate),
      options: {
        trust: [certificateIn('TrustAnchorRootCertificate.crt')],
        chain: order(each.chain.map(certificateIn)),
        crls: order([...each.crls, 'TrustAnchorRootCRL.crl'].map(crlIn)),
        at: new Date('2020-01-01'),
      },
    }));
  }

  test.each([
    ['as they come', (files) => files],
    ['backwards', (files) => files.toReversed()],
  ])('differs only where that is listed, with its files %s', async (_, order) => {
    const cases = readCases(order);
    expect(cases).toHaveLength(213);
    expect(await differencesIn(cases)).toEqual(listed(PKITS));
  });

  test('has no invalid path that we accept', () => {
    expect(Object.values(listed(PKITS))).not.toContain('valid');
  });
});

describeWithVectors('x509-limbo', () => {
  test('differs only where that is listed', async () => {
    const cases = JSON.parse(readVectorFile('x509-limbo.json')).map((each) => ({
      id: each.id,
      isValid: each.expected_result === 'SUCCESS',
      certificate: each.peer_certificate,
      options: {
        trust: each.trusted_certs,
        chain: each.untrusted_intermediates,
        crls: each.crls?.length > 0 ? each.crls : undefined,
        at: each.validation_time ? new Date(each.validation_time) : undefined,
        extendedKeyUsage: each.extended_key_usage?.[0],
      },
    }));
    expect(cases).toHaveLength(142);
    expect(await differencesIn(cases)).toEqual(listed(LIMBO));
  });
});
