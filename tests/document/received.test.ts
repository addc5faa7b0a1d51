import { fromBER, Null, type Sequence, Set as SetOf } from 'asn1js';
import { sign } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { type Party, party } from '../formats/support/parties.ts';
import { expectRejection, utf8 } from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
let root: Party;
let leaf: Party;
let signature: Uint8Array;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  leaf = await party('Leaf', root);
  const { secretKey, certificate } = leaf;
  signature = await signDocument(document, { secretKey, certificates: [certificate] });
});

const fields = (block) => (block as Sequence).valueBlock.value;
const at = (block, ...path: number[]) => path.reduce((each, index) => fields(each)[index], block);

/** Changes the file's own tree, which no schema has tidied. */
function verifyChanged(change) {
  const file = fromBER(signature, { parseEmbedded: false }).result;
  const signedData = at(file, 1, 0);
  change({ signedData, signer: at(signedData, 4, 0), attributes: at(signedData, 4, 0, 3) });
  return verifyDocument(document, file.toBER(), { trust: [root.certificate] });
}

test.each([
  ['a second set of signers', ({ signedData }) => fields(signedData).push(at(signedData, 4))],
  ['a second list of attributes', ({ signer, attributes }) => fields(signer).push(attributes)],
  ['a field after the signature', ({ signer }) => fields(signer).push(new Null())],
  ['a field in an attribute', ({ attributes }) => fields(at(attributes, 0)).push(new SetOf())],
  [
    'a field in a certificate',
    ({ signedData }) => fields(at(signedData, 3, 0, 0)).push(new Null()),
  ],
])('a signature with %s is refused', async (_name, change) => {
  await expectRejection(() => verifyChanged(change), 'ERR_INVALID_FORMAT');
});

test('a signed attribute that the library cannot write back still verifies', async () => {
  const withUuid = Uint8Array.from(Buffer.from(`301a06146983${'f0'.repeat(17)}7631020500`, 'hex'));
  const verified = await verifyChanged(({ signer, attributes }) => {
    fields(attributes).push(fromBER(withUuid).result);
    const signed = new Uint8Array(attributes.toBER()).fill(0x31, 0, 1);
    at(signer, 5).valueBlock.valueHexView = sign(signed, leaf.secretKey);
  });
  expect(verified.subject).toBe('CN=Leaf');
});
