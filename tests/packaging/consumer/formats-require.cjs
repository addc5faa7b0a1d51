const entries = ['', '/keys', '/x509', '/document', '/webcrypto'].map((path) =>
  require(`picnic-pq${path}`),
);

require('./formats.cjs')(...entries).then((result) => console.log(JSON.stringify(result)));
