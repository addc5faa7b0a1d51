// Usage: node build-with-webpack.cjs WEBPACK ENTRY DIRECTORY. It sets the file names, and no hints on size.
const [webpackPath, entry, path] = process.argv.slice(2);
const options = {
  mode: 'production',
  performance: false,
  entry,
  output: { path, filename: 'page.mjs' },
};

require(webpackPath)(options, (error, stats) => {
  if (error || stats.hasErrors() || stats.hasWarnings()) {
    throw error ?? new Error(stats.toString('errors-warnings'));
  }
});
