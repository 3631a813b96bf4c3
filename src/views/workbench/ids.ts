/** An id that sorts by the time it was made and that no other tab will make. */
export function newId(): string {
  const [noise] = crypto.getRandomValues(new Uint32Array(1));
  return `${Date.now().toString(36)}-${noise!.toString(36)}`;
}
