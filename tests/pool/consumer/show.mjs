/** Puts a report, or the failure to make one, where the test looks for it. */
export async function show(report) {
  const output = document.createElement('output');
  output.textContent = JSON.stringify(await report.catch(String));
  document.body.append(output);
}
