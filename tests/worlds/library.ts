/** Holds a build of the library to the model. */

import { DAY } from '../formats/support/days.ts';
import { hex } from '../support/helpers.ts';
import { DOCUMENT, dateOf, keysOf, pack, packCrls, packEach, packSignature } from './files.ts';
import { bestOf, type Grounds, groundsOf, isValid, refusalOfSetup } from './model.ts';
import { Random } from './random.ts';
import type { World } from './world.ts';

/** The codes for a signer whom nothing vouches for. */
export const UNTRUSTED = [
  'ERR_BAD_SIGNATURE',
  'ERR_NO_CERTIFICATE',
  'ERR_NOT_A_CA',
  'ERR_UNTRUSTED_CERTIFICATE',
  'ERR_WRONG_SIGNER',
];

/** Packs the world twice, since neither order nor encoding may change anything. */
export async function expectAgreement(library, world: World): Promise<void> {
  const outcomes = [];
  for (const packing of ['first', 'second']) {
    outcomes.push(await checkPacking(library, world, new Random(`${world.seed} ${packing}`)));
  }
  expect({ [world.seed]: outcomes[1] }).toEqual({ [world.seed]: outcomes[0] });
}

async function checkPacking(library, world: World, random: Random): Promise<unknown> {
  const { seed, verifier } = world;
  const { signature, signers } = await packSignature(world, random);
  const makeOptions = () => ({
    trust: library.createTrustStore(storeOptions(world, random)),
    at: verifier.at === undefined ? undefined : dateOf(verifier.at),
    revocationAt: verifier.revocationAt,
  });

  const setup = refusalOfSetup(verifier);
  if (setup) {
    const verifying = async () => library.verifySigners(DOCUMENT, signature, makeOptions());
    expect([seed, await verifying().catch(({ code }) => code)]).toEqual([seed, setup]);
    return setup;
  }

  const options = makeOptions();
  const results = await library.verifySigners(DOCUMENT, signature, options);
  expect(results.flatMap(({ places }) => places).sort()).toEqual([...signers.keys()]);
  for (const { places, evidence, status, reason } of results) {
    const best = bestOf(places.flatMap((place) => groundsOf(signers[place], world)));
    const allowed = best.length > 0 ? best.map(summaryOfGrounds) : ['untrusted'];
    expect(allowed.map((each) => `${seed}: ${each}`)).toContain(`${seed}: ${summaryOf(evidence)}`);
    expect([status, reason?.code]).toEqual(
      evidence.faults[0] ? ['rejected', evidence.faults[0].code] : ['fulfilled', undefined],
    );
  }

  const require = verifier.required?.map(({ key, subject }) =>
    key ? { publicKey: keysOf(key).publicKey } : { subject: `CN=${subject}` },
  );
  const whole = await library
    .verifyDocument(DOCUMENT, signature, { ...options, require })
    .catch((error) => error);
  expect([seed, whole.evidence.faults.length === 0]).toEqual([seed, isValid(world)]);
  return [
    whole.code,
    summaryOf(whole.evidence),
    results.map(({ evidence }) => summaryOf(evidence)).sort(),
  ];
}

function storeOptions({ verifier }: World, random: Random) {
  const { keys, trust, chain, crls, tsaRoot, allowMissingCrls, allowUnstamped } = verifier;
  return {
    publicKeys: random.shuffled(keys).map((key) => keysOf(key).publicKey),
    certificates: packEach(trust, random),
    chain: chain.length > 0 ? packEach(chain, random) : undefined,
    crls: crls && packCrls(crls, random),
    timestampTrust: tsaRoot && [pack({ certificates: [tsaRoot], crls: [] }, random)],
    allowMissingCrls,
    allowUnstamped,
  };
}

function summaryOf({ publicKey, path, revocation, timestamps, faults }): string {
  const codes = [...new Set(faults.map(({ code }) => code))];
  if (UNTRUSTED.includes(codes[0])) {
    return 'untrusted';
  }
  const timestamp = timestamps.find(({ isTrusted }) => isTrusted);
  return summary({
    key: hex(publicKey),
    serials: path?.map(({ serialNumber }) => Number.parseInt(serialNumber, 16)),
    faults: codes,
    revocation: revocation.status,
    isRevokedSince: !!revocation.revokedAt,
    timestampTime: timestamp && (timestamp.time - dateOf(0)) / DAY,
  });
}

function summaryOfGrounds({ key, path, ...rest }: Grounds): string {
  const serials = path?.map(({ serial }) => serial);
  return summary({ key: hex(keysOf(key).publicKey), serials, ...rest });
}

function summary({ key, serials, faults, revocation, isRevokedSince, timestampTime }): string {
  // What the CRLs say of a bare key's certificate is only a remark, unless it refuses the key.
  const isRemark = !serials && revocation === 'unknown';
  return JSON.stringify({
    key: key.slice(0, 10),
    serials,
    faults,
    revocation: isRemark ? 'not checked' : revocation,
    isRevokedSince: serials && revocation !== 'revoked' ? isRevokedSince : undefined,
    timestampTime,
  });
}
