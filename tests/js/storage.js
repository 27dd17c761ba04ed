// A browser's localStorage, which can be made to run full.
export class MemoryStorage {
  items = new Map();
  isFull = false;

  get length() {
    return this.items.size;
  }

  key = (index) => [...this.items.keys()][index] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => this.items.delete(key);

  setItem(key, value) {
    if (this.isFull) throw new Error("QuotaExceededError");
    this.items.set(key, value);
  }
}
