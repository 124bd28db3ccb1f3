import { Fault } from "../core/diagnostic";

function storageFault(error: DOMException | null): Fault {
  return error?.name === "QuotaExceededError"
    ? new Fault({
        cause: "this browser's storage is full",
        remedy: "remove some files, or free some disk space",
      })
    : new Fault({
        cause: "this browser does not let the page store files",
        remedy: "allow it in the site's settings",
      });
}

/** Values that the browser keeps by key, in an IndexedDB database of their own. */
export class Table<Value> {
  private database: Promise<IDBDatabase> | undefined;

  constructor(private readonly name: string) {}

  /** What cannot be opened holds nothing, so that the page still starts. */
  keys(): Promise<string[]> {
    return this.use("readonly", (store) => store.getAllKeys()).then(
      (keys) => keys.map(String),
      () => [],
    );
  }

  values(): Promise<Value[]> {
    return this.use<Value[]>("readonly", (store) => store.getAll()).catch(() => []);
  }

  get(key: string): Promise<Value | undefined> {
    return this.use<Value | undefined>("readonly", (store) => store.get(key)).catch(() => undefined);
  }

  async put(key: string, value: Value): Promise<void> {
    await this.use("readwrite", (store) => {
      const request = store.put(value, key);
      store.transaction.commit(); // A page that is closing will not be there to do that later.
      return request;
    });
  }

  /** Puts `value` if what is there `isExpected`. No other tab can come between the two. */
  async putIf(key: string, value: Value, isExpected: (old: Value | undefined) => boolean): Promise<boolean> {
    const old = await this.use<Value | undefined>("readwrite", (store) => {
      const request = store.get(key);
      request.onsuccess = () => isExpected(request.result) && store.put(value, key);
      return request;
    });
    return isExpected(old);
  }

  async delete(key: string): Promise<void> {
    await this.use("readwrite", (store) => store.delete(key));
  }

  private async use<Result>(
    mode: IDBTransactionMode,
    act: (store: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    this.database ??= this.open();
    const transaction = (await this.database).transaction("values", mode);
    const request = act(transaction.objectStore("values"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(storageFault(transaction.error));
    });
  }

  private open(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name);
      request.onupgradeneeded = () => request.result.createObjectStore("values");
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(storageFault(request.error));
    });
  }
}
