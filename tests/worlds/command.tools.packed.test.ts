import { exportKeySet, exportPublicKey } from 'picnic-pq/keys';
import { Folder } from '../command/support/folder.ts';
import { DOCUMENT, dateOf, keysOf, pack, packCrls, packEach, packSignature } from './files.ts';
import { UNTRUSTED } from './library.ts';
import { bestOf, groundsOf, isValid, refusalOfSetup } from './model.ts';
import { Random } from './random.ts';
import { BATCHES, worldsFrom } from './seeds.ts';
import type { World } from './world.ts';

const folder = new Folder();

/** The command trusts either keys or certificates, and has no flag to relax CRLs or time-stamps. */
function asInTheCommand(world: World): World {
  const { keys, trust, crls, required = [] } = world.verifier;
  const wanted = required.filter((each) => 'subject' in each === trust.length > 0);
  // A repeated value counts once.
  const distinct = [...new Map(wanted.map((each) => [each.subject ?? each.key, each])).values()];
  const trustedKeys = distinct.length > 0 ? distinct.map(({ key }) => key) : keys;
  const verifier = {
    ...world.verifier,
    keys: trust.length > 0 ? [] : trustedKeys,
    crls: crls?.length > 0 ? crls : undefined,
    required: distinct.length > 0 ? distinct : undefined,
    allowMissingCrls: false,
    allowUnstamped: false,
  };
  return { ...world, verifier };
}

function flagsFor({ verifier }: World, random: Random): string[] {
  const { keys, trust, chain, crls = [], tsaRoot, at, required } = verifier;
  const asFiles = (flag: string, files: (string | Uint8Array)[]) =>
    files.map((contents, index) => {
      folder.write(`${flag}-${index}`, contents);
      return `--${flag} ${flag}-${index}`;
    });
  const publicKeys = random.shuffled(keys).map((key) => keysOf(key).publicKey);
  const keyFlags = required
    ? asFiles(
        'key',
        publicKeys.map((key) => exportPublicKey(key, 'pem')),
      )
    : asFiles('keys', keys.length > 0 ? [JSON.stringify(exportKeySet(publicKeys))] : []);
  return random.shuffled([
    ...keyFlags,
    ...asFiles('trust', packEach(trust, random)),
    ...asFiles('chain', packEach(chain, random)),
    ...asFiles('crl', packCrls(crls, random)),
    ...asFiles('tsa-trust', tsaRoot ? [pack({ certificates: [tsaRoot], crls: [] }, random)] : []),
    ...(required ?? []).flatMap(({ subject }) => (subject ? [`--subject CN=${subject}`] : [])),
    ...(verifier.revocationAt ? [`--revocation-at ${verifier.revocationAt}`] : []),
    ...(at === undefined ? [] : [`--at ${dateOf(at).toISOString()}`]),
  ]);
}

function allowedOutcomes(world: World): object[] {
  const setup = refusalOfSetup(world.verifier);
  if (setup) {
    return [{ status: 2, code: setup }];
  }
  const status = isValid(world) ? 0 : 1;
  const best = bestOf(world.signers.flatMap((signer) => groundsOf(signer, world)));
  if (world.verifier.required) {
    return [
      {
        status,
        code: status ? expect.any(String) : undefined,
        revocationChecked: expect.any(Boolean),
      },
    ];
  }
  if (best.length === 0) {
    return UNTRUSTED.map((code) => ({ status, code, revocationChecked: false }));
  }
  return best.map(({ faults, revocation }) => ({
    status,
    code: faults[0],
    revocationChecked: revocation === 'good' || revocation === 'revoked',
  }));
}

test.each(BATCHES)('the command agrees with the model on the worlds from %i', async (first) => {
  folder.write('contract', DOCUMENT);
  for (const world of Array.from(worldsFrom(first), asInTheCommand)) {
    const random = new Random(world.seed);
    folder.write('contract.p7s', (await packSignature(world, random)).signature);
    const command = `verify contract ${flagsFor(world, random).join(' ')}`;
    const { status, code, revocationChecked } = folder.json(command);
    const outcome = [world.seed, { status, code, revocationChecked }];
    const allowed = allowedOutcomes(world).map((each) => [world.seed, each]);
    expect(allowed).toContainEqual(outcome);
  }
});
