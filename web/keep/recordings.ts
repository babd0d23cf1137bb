/** The recordings that have been watched, kept in the browser, since one made on this page has no other copy. */
export interface KeptRecording {
  /** Milliseconds since 1970 at which it was first opened. */
  id: number;
  file: File;
}

const STORE = 'recordings';

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once the transaction has been committed. */
async function transact<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const opening = indexedDB.open('mobwright', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: 'id' });
  const database = await done(opening);
  const transaction = database.transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The latest first. It is empty where the browser allows no storage. */
export const keptRecordings = (): Promise<KeptRecording[]> =>
  transact('readonly', (store) => store.getAll()).then(
    (all) => all.reverse(),
    () => [],
  );

export const keepRecording = (recording: KeptRecording): Promise<unknown> =>
  transact('readwrite', (store) => store.put(recording));

export const deleteRecording = (id: number): Promise<unknown> => transact('readwrite', (store) => store.delete(id));
