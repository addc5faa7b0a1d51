// What a user's test does with each entry. Jest and Vitest both run it, under jsdom.
module.exports = ({ test, expect, afterEach }, timers, entries) => {
  const { picnic, keys, x509, documents, pool, lowmc, lattice } = entries;
  const { secretKey, publicKey } = picnic.keygen();
  const message = Uint8Array.of(1, 2, 3);

  test("jsdom's Blob and AbortSignal serve a document", async () => {
    const bytes = new Uint8Array(2 ** 20 + 1).fill(7);
    const { signal } = new AbortController();
    const signature = await documents.signDocument(new Blob([bytes]), { secretKey, signal });
    const signer = await documents.verifyDocument(bytes, signature, { publicKey });
    expect([...signer.publicKey]).toEqual([...publicKey]);
  });

  test('keys and certificates are written and read', async () => {
    const pem = await keys.exportSecretKey(secretKey, 'pem');
    expect([...(await keys.importSecretKey(pem))]).toEqual([...secretKey]);
    const certificate = await x509.createSelfSigned({ subject: 'CN=Zo\u00eb', secretKey });
    const [{ subject }] = x509.readCertificates(x509.certificateToPem(certificate));
    expect(subject).toBe('CN=Zo\u00eb');
  });

  test('a PEM file is read from its bytes, where there is a TextDecoder', async () => {
    const file = Buffer.from(await keys.exportSecretKey(secretKey, 'pem'));
    const outcome = await keys.importSecretKey(file).catch((error) => error.code);
    expect(outcome).toEqual(globalThis.TextDecoder ? secretKey : 'ERR_BACKEND_UNAVAILABLE');
  });

  test('the right passphrase opens a key, where there is Web Crypto', async () => {
    const options = { passphrase: 'right' };
    const exporting = keys.exportSecretKey(secretKey, 'pem', options);
    if (crypto.subtle) {
      expect([...(await keys.importSecretKey(await exporting, options))]).toEqual([...secretKey]);
    } else {
      await expect(exporting).rejects.toMatchObject({ code: 'ERR_BACKEND_UNAVAILABLE' });
    }
  });

  test('lowmc and lattice run', () => {
    const cipher = lowmc.createLowMC({ blockBits: 24, keyBits: 24, sboxes: 8, rounds: 4 });
    expect([...cipher.decrypt(cipher.encrypt(message, message), message)]).toEqual([...message]);
    expect(lattice.swifftx(message)).toHaveLength(32);
  });

  test('fake timers hold up neither a long document nor an inline pool', async () => {
    timers.useFakeTimers();
    const long = new Uint8Array(2 ** 24 + 1);
    const reports = [];
    await documents.signDocument(long, { secretKey, onProgress: ({ done }) => reports.push(done) });
    expect(reports.length).toBeGreaterThan(1);

    const inline = pool.createPool({ createWorker: () => undefined });
    expect(picnic.verify(await inline.sign(message, secretKey), message, publicKey)).toBe(true);
    await inline.close();
  });

  afterEach(() => {
    timers.useRealTimers();
  });
};
