import * as picnic from 'picnic-pq';
import * as documents from 'picnic-pq/document';
import * as keys from 'picnic-pq/keys';
import * as webcrypto from 'picnic-pq/webcrypto';
import * as x509 from 'picnic-pq/x509';
import useFormats from './formats.cjs';

useFormats(picnic, keys, x509, documents, webcrypto).then((result) => {
  const report = JSON.stringify(result);
  if (globalThis.document) {
    document.body.append(Object.assign(document.createElement('output'), { textContent: report }));
  } else {
    console.log(report);
  }
});
