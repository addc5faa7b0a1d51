const globals = () => [...Reflect.ownKeys(globalThis), ...Reflect.ownKeys(Reflect)];
const before = globals();
const entries = ['', '/keys', '/x509', '/document', '/webcrypto'].map((path) =>
  require(`picnic-pq${path}`),
);
const addedGlobals = globals().filter((name) => !before.includes(name));

require('./formats.cjs')(...entries).then((result) => {
  console.log(JSON.stringify({ ...result, addedGlobals }));
});
