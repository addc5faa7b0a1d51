import { keygen } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import { createLowMC } from 'picnic-pq/lowmc';
import { createVerifier } from 'picnic-pq/verify';

async function outcomeOf(action) {
  try {
    await action();
    return 'works';
  } catch (error) {
    return error.code;
  }
}

const stream = new Blob(['A document']).stream();
const outcomes = {
  document: await outcomeOf(() => signDocument(stream, { secretKey: keygen().secretKey })),
  verify: await outcomeOf(createVerifier),
  lowmc: await outcomeOf(() => createLowMC({ blockBits: 24, keyBits: 24, sboxes: 8, rounds: 4 })),
};
console.log(JSON.stringify(outcomes));
