/** Scripts for the page, which reach the app's databases as only a test would. */

export const VAULT = 'picnic-pq vault: default';

/** Makes databases of version 1, from records by database, store and key. A `der` is in base64. */
export async function createDatabases(databases: Record<string, Record<string, object>>) {
  const toBytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  for (const [name, stores] of Object.entries(databases)) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, record] of Object.entries(records)) {
          store.put(record.der ? { ...record, der: toBytes(record.der) } : record, key);
        }
      }
    };
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }
}

export async function changeFirstKey(vault: string, change: object) {
  const resultOf = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await resultOf(indexedDB.open(vault));
  const transaction = database.transaction('keys', 'readwrite');
  const cursor = await resultOf(transaction.objectStore('keys').openCursor());
  cursor.update({ ...cursor.value, ...change });
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  database.close();
}
