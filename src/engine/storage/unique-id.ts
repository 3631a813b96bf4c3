const RUN = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('-');
let count = 0;

/** An id that no other tab or run will make. `randomUUID` would need a secure context. */
export function uniqueId(): string {
  return `${RUN}-${(count++).toString(36)}`;
}
