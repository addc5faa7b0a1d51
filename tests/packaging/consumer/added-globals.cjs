// Usage: node added-globals.cjs import|require ENTRY
const [how, entry] = process.argv.slice(2);
const globals = () => [...Reflect.ownKeys(globalThis), ...Reflect.ownKeys(Reflect)].map(String);
const before = globals();

Promise.resolve(how === 'import' ? import(entry) : require(entry)).then(() => {
  console.log(JSON.stringify(globals().filter((name) => !before.includes(name))));
});
