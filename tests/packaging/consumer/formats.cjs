// One use of each entry for formats, the same from ESM, from CommonJS and in a page.
module.exports = async ({ keygen }, keys, x509, document, { subtle }) => {
  const { secretKey } = keygen('picnic3-L1');
  const passphrase = 'a passphrase';
  const stored = await keys.exportSecretKey(secretKey, 'pem', { passphrase });
  const opened = await keys.importSecretKey(stored, { passphrase });
  const certificate = await x509.createSelfSigned({ subject: 'CN=Alice', secretKey });

  const file = new Blob([new Uint8Array(3e6)]);
  const signature = await document.signDocument(file, { secretKey: opened });
  const trust = [x509.certificateToPem(certificate)];
  const { subject } = await document.verifyDocument(file, signature, { trust });
  const withSha512 = await document.signDocument(file, {
    secretKey,
    digest: 'sha512',
    certificates: [certificate],
  });
  await document.verifyDocument(file, withSha512, { trust });
  const refusal = await document
    .verifyDocument(file.slice(1), signature, { trust })
    .catch((error) => error);

  const pair = await subtle.generateKey('picnic-L1-FS', false, ['sign', 'verify']);
  const signed = await subtle.sign('picnic-L1-FS', pair.privateKey, certificate);
  const valid = await subtle.verify('picnic-L1-FS', pair.publicKey, signed, certificate);
  return { subject, ifChanged: refusal.code, valid };
};
