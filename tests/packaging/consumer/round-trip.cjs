/** Signs and verifies with whichever build of the package it is given, and reports what it saw. */
module.exports = function roundTrip({ keygen, sign, verify, createPicnic, PicnicError }) {
  const message = Uint8Array.of(1, 2, 3);
  const options = { context: Uint8Array.of(4, 5) };
  const { secretKey, publicKey } = keygen();
  const signature = sign(message, secretKey, options);

  let errorCode;
  try {
    verify(signature, message, secretKey, options);
  } catch (error) {
    errorCode = error instanceof PicnicError && error.code;
  }

  return {
    backend: createPicnic().backend,
    valid: verify(signature, message, publicKey, options),
    validIfAltered: verify(signature, message.subarray(1), publicKey, options),
    errorCode,
  };
};
