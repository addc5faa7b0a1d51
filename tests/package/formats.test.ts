import { FORMATS_WORK, inConsumer, runScript } from './support/project.ts';

test('the entries for formats work from ESM', () => {
  expect(runScript('formats-import.mjs', inConsumer())).toEqual(FORMATS_WORK);
});

test('they work from CommonJS, and add no global', () => {
  expect(runScript('formats-require.cjs', inConsumer())).toEqual({
    ...FORMATS_WORK,
    addedGlobals: [],
  });
});
