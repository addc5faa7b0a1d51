const sample = require('./sample.json');

/** Verifies with whichever build of the entry it is given, and reports what it saw. */
module.exports = function check({ verify, createVerifier, PicnicError }, options) {
  const signature = Uint8Array.from(sample.signature);
  const message = Uint8Array.from(sample.message);
  const publicKey = Uint8Array.from(sample.publicKey);
  const verifier = createVerifier(options);

  let errorCode;
  try {
    verify(signature, message, publicKey.subarray(0, -1));
  } catch (error) {
    errorCode = error instanceof PicnicError && error.code;
  }

  return {
    backend: verifier.backend,
    valid: verifier.verify(signature, message, publicKey),
    validIfAltered: verifier.verify(signature, message.subarray(1), publicKey),
    errorCode,
  };
};
