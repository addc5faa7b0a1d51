// Mutated files go to our reader and to @peculiar/asn1-*, which shares no code with it.
import { ContentInfo, SignedData, SigningTime } from '@peculiar/asn1-cms';
import { CertificationRequest } from '@peculiar/asn1-csr';
import { PrivateKeyInfo } from '@peculiar/asn1-pkcs8';
import { AsnConvert, OctetString } from '@peculiar/asn1-schema';
import * as x509 from '@peculiar/asn1-x509';
import fc from 'fast-check';
import { PicnicError } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey } from 'picnic-pq/keys';
import { createRequest } from 'picnic-pq/x509';
import { readDetachedSignature } from '../../ts/src/document/detached-signature.ts';
import { readValue } from '../../ts/src/formats/der/reader.ts';
import { DIGEST_OIDS } from '../../ts/src/formats/hashes.ts';
import { decodePkcs8 } from '../../ts/src/formats/keys/pkcs8.ts';
import { readPublicKeyInfo } from '../../ts/src/formats/keys/public-key-info.ts';
import { Budget } from '../../ts/src/formats/limits.ts';
import { readCertificate } from '../../ts/src/formats/x509/certificate.ts';
import { decodeRequest } from '../../ts/src/formats/x509/csr.ts';
import { hex } from '../support/helpers.ts';
import {
  bytes,
  CERTIFICATE,
  edited,
  fieldsOf,
  SIGNATURE,
  split,
  tlv,
  valueAt,
} from './support/der.ts';
import { forgeCertificate, settingExtension } from './support/forge.ts';
import { keysOf, party } from './support/parties.ts';

/** A longer run: FUZZ_RUNS=200000 FUZZ_SEED=2 npx jest differential --testTimeout 3600000 */
const numRuns = Number(process.env.FUZZ_RUNS ?? 2000);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const { secretKey, publicKey } = keysOf('Leaf');
const subject = 'CN=Zoë+UID=z,O=Example,C=DE';
const asValue = (der) => readValue(der, { what: 'the file', rules: 'DER', budget: new Budget() });
const view = (data) => hex(new Uint8Array(data.buffer ?? data));
const parse = (data, type) =>
  AsnConvert.parse(
    data.buffer instanceof ArrayBuffer && !ArrayBuffer.isView(data) ? data.buffer : data,
    type,
  );

/** The path to every value that is not inside a string. */
function pathsIn(der, path = []) {
  const inner = der[0] & 0x20 ? fieldsOf(der) : [];
  return [path, ...inner.flatMap((field, at) => pathsIn(field, [...path, at]))];
}

/** Changes to one value, around which the lengths are mended, and changes to any byte. */
function mutationsOf(file) {
  const paths = pathsIn(file);
  const tag = fc.constantFrom(
    1,
    2,
    3,
    4,
    5,
    6,
    12,
    19,
    22,
    23,
    24,
    0x30,
    0x31,
    0x80,
    0x81,
    0xa0,
    0xa1,
    0xa3,
  );
  const [position, byte] = [fc.noBias(fc.nat(9999)), fc.noBias(fc.nat(255))];
  const change = fc.oneof(
    fc.constantFrom(
      () => '',
      (old) => bytes(old, old),
      (old) => bytes(old, '0500'),
      (old) => tlv(old[0]),
      (old) => tlv(old[0], '00', split(old).contents),
    ),
    tag.map((each) => (old) => old.with(0, each)),
    fc.constantFrom(...paths).map((path) => () => valueAt(file, path)),
    fc.tuple(position, fc.nat(7)).map(
      ([at, bit]) =>
        (old) =>
          old.with(at % old.length, old[at % old.length] ^ (1 << bit)),
    ),
    fc.tuple(position, byte).map(
      ([at, each]) =>
        (old) =>
          old.with(at % old.length, each),
    ),
  );
  return fc
    .tuple(fc.noBias(fc.constantFrom(...paths)), change)
    .map(([path, each]) => hex(edited(file, path, each)));
}

/** Why we may refuse what the library takes: it checks none of these rules. */
const OUR_GROUNDS = [
  [
    /a field is of the wrong type|a field is missing|more follows where/,
    "the structure's ASN.1 module",
  ],
  [/it is cut short|an end mark stands|a tag is padded|a length is not as/, 'X.690, 8.1 and 10.1'],
  [/an integer is padded|identifier is (empty|padded)/, 'X.690, 8.3 and 8.19'],
  [/a flag is neither|wrong padding/, 'X.690, 11.1 and 11.2'],
  [/a time is malformed/, 'RFC 5280, 4.1.2.5, and RFC 5652, 11.3'],
  [/version/, 'RFC 5280, 4.1.2.1; RFC 2986, 4.1; RFC 5652, 5.1 and 5.3; RFC 5208, 5'],
  [/a count is negative|a list is empty|an empty part/, "the module's ranges and SIZE (1..MAX)"],
  [/two signature algorithms|extension .* twice/, 'RFC 5280, 4.1.1.2 and 4.2'],
  [/a name is not (UTF-8|Unicode)/, 'RFC 3629, and X.680, 41'],
  [
    /a value is malformed|alternative name is malformed/,
    'X.690, 8, and RFC 5280, 4.1.2.4 and 4.2.1.6',
  ],
  [/not of whole bytes|Picnic key|labelled|[pP]ublicKey|secretKey/, "Picnic's own encodings"],
  [
    /not exactly one|has no \w+ attribute|no signed attributes|CMSAlgorithmProtection/,
    'RFC 5652, 5.3 and 11; RFC 6211',
  ],
  [
    /is not a signature|signers, where|plain data|document of its own|digest|takes none|hash has parameters/,
    'the signatures that we accept',
  ],
  [/The signature is (neither|a )/, 'RFC 5652, 3'],
];

async function expectAgreement(file, ours, theirs) {
  expect(ours(file)).toEqual(theirs(file));
  const tally = { agreed: 0, refused: 0 };
  const property = fc.property(mutationsOf(file), (mutated) => {
    const [our, their] = [ours, theirs].map((read) => {
      try {
        return { fields: read(bytes(mutated)) };
      } catch (error) {
        return { error };
      }
    });
    if (our.error) {
      tally.refused++;
      expect(our.error).toBeInstanceOf(PicnicError);
      const isGrounded = their.error || OUR_GROUNDS.some(([rule]) => rule.test(our.error.message));
      expect(isGrounded ? '' : our.error.message).toBe('');
    } else {
      expect(their.error).toBeUndefined();
      tally.agreed++;
      expect(our.fields).toEqual(their.fields);
    }
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect(Math.min(tally.agreed, tally.refused)).toBeGreaterThan(numRuns / 50);
}

/** The library gives a NumericString as bytes. */
const ourName = ({ parts }) =>
  parts.map((part) =>
    part.map(({ type, text, value }) => [type, value.tag === 0x12 ? undefined : text]),
  );
const theirName = (name) =>
  Array.from(name, (part) =>
    Array.from(part, ({ type, value }) => [
      type,
      value.anyValue === undefined ? value.toString() : undefined,
    ]),
  );
const ourKey = ({ algorithm, bits }) => [algorithm.oid, hex(bits)];
const theirKey = ({ algorithm, subjectPublicKey }) => [algorithm.algorithm, view(subjectPublicKey)];

test('public keys', async () => {
  await expectAgreement(
    exportPublicKey(publicKey, 'der'),
    (der) => ourKey(readPublicKeyInfo(asValue(der))),
    (der) => theirKey(parse(der, x509.SubjectPublicKeyInfo)),
  );
});

test('secret keys', async () => {
  await expectAgreement(
    await exportSecretKey(secretKey, 'der'),
    (der) => hex(decodePkcs8(der)),
    (der) => view(parse(parse(der, PrivateKeyInfo).privateKey, OctetString)),
  );
});

test('requests', async () => {
  const ours = (der) => {
    const { subject, key, signed } = decodeRequest(asValue(der));
    return [ourName(subject), ourKey(key), signed.algorithm.oid, hex(signed.signature)];
  };
  const theirs = (der) => {
    const {
      certificationRequestInfo: info,
      signatureAlgorithm,
      signature,
    } = parse(der, CertificationRequest);
    return [
      theirName(info.subject),
      theirKey(info.subjectPKInfo),
      signatureAlgorithm.algorithm,
      view(signature),
    ];
  };
  await expectAgreement(
    edited(await createRequest({ subject, secretKey }), [2], '0303001234'),
    ours,
    theirs,
  );
});

test('certificates', async () => {
  const ours = (der) => {
    const { version, serialNumber, issuer, subject, validity, key, extensions, signed } =
      readCertificate(asValue(der));
    const { ca, pathLength, keyUsages, extendedKeyUsages, keyIdentifier, issuerKeyIdentifier } =
      extensions;
    return {
      version,
      serialNumber: hex(serialNumber),
      names: [issuer, subject].map(ourName),
      times: [validity.notBefore, validity.notAfter].map(Number),
      key: ourKey(key),
      constraints: [ca, pathLength],
      usages: [keyUsages?.map((usage) => usage.toLowerCase()).sort(), extendedKeyUsages],
      labels: [keyIdentifier, issuerKeyIdentifier].map((label) => label && hex(label)),
      signature: [signed.algorithm.oid, hex(signed.signature)],
    };
  };
  const theirs = (der) => {
    const {
      tbsCertificate: fields,
      signatureAlgorithm,
      signatureValue,
    } = parse(der, x509.Certificate);
    const extension = (id, type) => {
      const found = fields.extensions?.find(({ extnID }) => extnID === `2.5.29.${id}`);
      return found && parse(found.extnValue, type);
    };
    const constraints = extension(19, x509.BasicConstraints);
    const purposes = extension(37, x509.ExtendedKeyUsage);
    const labels = [
      extension(14, x509.SubjectKeyIdentifier),
      extension(35, x509.AuthorityKeyIdentifier)?.keyIdentifier,
    ];
    return {
      version: fields.version + 1,
      serialNumber: view(fields.serialNumber),
      names: [fields.issuer, fields.subject].map(theirName),
      times: [fields.validity.notBefore, fields.validity.notAfter].map((time) => +time.getTime()),
      key: theirKey(fields.subjectPublicKeyInfo),
      constraints: [constraints?.cA ?? false, constraints?.pathLenConstraint],
      usages: [
        extension(15, x509.KeyUsage)
          ?.toJSON()
          .map((usage) => usage.toLowerCase())
          .sort(),
        purposes && Array.from(purposes),
      ],
      labels: labels.map((label) => label && view(label)),
      signature: [signatureAlgorithm.algorithm, view(signatureValue)],
    };
  };
  const terms = { subject, ca: true, pathLength: 3, notBefore: new Date('2030-02-28'), days: 9000 };
  const { certificate } = await party('Leaf', undefined, terms);
  const purposes = settingExtension('2.5.29.37', new x509.ExtendedKeyUsage(['1.3.6.1.5.5.7.3.36']));
  const file = edited(
    forgeCertificate(certificate, secretKey, purposes),
    CERTIFICATE.signature,
    '0303001234',
  );
  await expectAgreement(edited(file, CERTIFICATE.serialNumber, '02021234'), ours, theirs);
});

test('signatures', async () => {
  const ours = (der) => {
    const { signers } = readDetachedSignature(der);
    // We set such a signer aside and go on, where the library refuses the file.
    const unreadable = signers.find((each) => each instanceof PicnicError);
    if (unreadable) {
      throw unreadable;
    }
    const [{ claims, info, digestAlgorithm, signed }] = signers;
    const signer = info.identifier;
    const label = signer.keyIdentifier ?? signer.serialNumber;
    return [
      hex(label),
      DIGEST_OIDS[digestAlgorithm],
      hex(claims.digest),
      claims.signingTime?.getTime(),
      signed.algorithm.oid,
      hex(signed.signature),
    ];
  };
  const theirs = (der) => {
    const [signer] = parse(parse(der, ContentInfo).content, SignedData).signerInfos;
    const attribute = (id, type) => {
      const found = signer.signedAttrs?.find(
        ({ attrType }) => attrType === `1.2.840.113549.1.9.${id}`,
      );
      return found && parse(found.attrValues[0], type);
    };
    return [
      view(signer.sid.subjectKeyIdentifier ?? signer.sid.issuerAndSerialNumber.serialNumber),
      signer.digestAlgorithm.algorithm,
      view(attribute(4, OctetString)),
      attribute(5, SigningTime)?.getTime().getTime(),
      signer.signatureAlgorithm.algorithm,
      view(signer.signature),
    ];
  };
  jest.useFakeTimers({ now: new Date('2030-02-28'), doNotFake: ['setImmediate'] });
  const file = await signDocument(new Uint8Array(), { secretKey }).finally(() =>
    jest.useRealTimers(),
  );
  await expectAgreement(edited(file, SIGNATURE.signature, '04021234'), ours, theirs);
});
