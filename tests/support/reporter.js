/** Ends a run with what it left out. Jest itself names skipped tests only when it is verbose. */
export default class Reporter {
  onRunComplete(_contexts, { testResults }) {
    const skipped = testResults
      .flatMap((file) => file.testResults)
      .filter(({ status, title }) => status === 'pending' && title.includes(', which needs '));
    for (const title of new Set(skipped.map((test) => test.title))) {
      console.error(`Skipped: ${title}.`);
    }
    if (process.env.npm_lifecycle_event === 'test') {
      console.error(
        '\nNot run: the longest tests, and those in browsers, emulators, simulators and other runtimes.',
        '\nTo run them: npm run test:tools',
      );
    }
  }
}
