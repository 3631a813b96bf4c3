/** A plain-http page has none of this, nor has WebKit on Linux; Safari has `estimate` from 17. */
const storage: Partial<StorageManager> = navigator.storage ?? {};

/** Whether the browser has promised not to clear Skep's storage by itself. */
export async function isPersistent(): Promise<boolean> {
  return storage.persisted?.() ?? false;
}

/** Asks for that promise, and tells whether it was given. Some browsers put the question to the user. */
export async function askForPersistence(): Promise<boolean> {
  return storage.persist?.() ?? false;
}

export async function estimateStorage(): Promise<StorageEstimate | undefined> {
  return storage.estimate?.();
}
